import type { Field } from '../comparators/field.js';
import type { Cell } from '../core/cell.js';
import { resolveColumn } from '../core/column-name.js';
import type { GroupNodes } from '../core/node-table.js';
import type { Note } from '../core/notes.js';
import { blankTest } from '../values/blank.js';
import { capacityColumns } from './assign-settings.js';
import { byName } from './column-name.js';
import { candidatesOf } from './inference/candidates.js';
import { overTheCap } from './inference/field-cap.js';
import { notesOn } from './inference/inference-notes.js';
import type { JudgedColumn } from './inference/judge-column.js';
import { judgeSides } from './inference/judge-sides.js';
import { inferLinkage } from './inference/linkage.js';
import type { ColumnReason } from './column-reason.js';
import { MODEL_DEFAULTS, type Model, type Preset } from './model.js';

export type { ColumnReason };

export interface Inference {
  fields: Field[];
  reasons: ColumnReason[];
  notes: Note[];
  /** Whether there are answers, and every node gave the same ones. */
  isConstant: boolean;
}

/** Chooses fields for a model that has none. The order of rows and columns changes nothing; scales are left to fitting. */
export function inferFields(
  nodes: GroupNodes,
  { preset, bipartite, model }: { preset: Preset; bipartite: boolean; model: Model },
): Inference {
  const isBlank = blankTest(model.missing ?? MODEL_DEFAULTS.missing);
  const { answers, reasons } = withoutCapacities(nodes, bipartite, model);
  const inference =
    preset === 'linkage'
      ? inferLinkage(answers, bipartite, model, isBlank)
      : inferCompatibility(answers, bipartite, model, isBlank);
  return { ...inference, reasons: [...inference.reasons, ...reasons] };
}

/** How many partners a node takes says nothing of who suits it. */
function withoutCapacities(
  nodes: GroupNodes,
  bipartite: boolean,
  { assign }: Model,
): { answers: GroupNodes; reasons: ColumnReason[] } {
  const capacities = capacityColumns(assign);
  const [answers, reasons] = [{ ...nodes }, [] as ColumnReason[]];
  for (const side of capacities.length > 0 ? (['left', 'right'] as const) : []) {
    const columns = new Map(nodes[side].columns);
    for (const column of capacities.flatMap((name) => resolveColumn(name, columns.keys()) ?? []))
      if (columns.delete(column))
        reasons.push({ column, ...(bipartite && { side }), used: false, reason: 'a capacity' });
    answers[side] = nodes[side].withColumns(columns);
  }
  return { answers, reasons };
}

function inferCompatibility(
  nodes: GroupNodes,
  bipartite: boolean,
  model: Model,
  isBlank: (cell: Cell) => boolean,
): Inference {
  const judged = judgeSides(nodes, bipartite, { model, isBlank });
  const candidates = candidatesOf(judged.shared);
  const dropped = overTheCap(candidates, isBlank);

  const outcomeOf = (column: JudgedColumn): Pick<ColumnReason, 'used' | 'compare' | 'reason'> => {
    const candidate = candidates.find(({ columns }) => columns.includes(column));
    const reason = candidate ? dropped.get(candidate) : column.verdict.reason;
    if (reason !== undefined) return { used: false, reason };
    return { used: true, compare: candidate!.field.compare, reason: candidate!.reason };
  };
  const reasons = [...judged.shared, ...judged.lone].map((column): ColumnReason => {
    const [{ name, side }, right] = column.shared;
    return {
      column: name,
      ...(right && right.name !== name && { against: right.name }),
      ...(judged.lone.includes(column) && { side }),
      ...outcomeOf(column),
    };
  });
  const answered = [...judged.shared, ...judged.lone].filter(({ verdict }) => verdict.cause !== 'no-answer');
  return {
    fields: candidates.filter((candidate) => !dropped.has(candidate)).map(({ field }) => field),
    reasons: reasons.sort((a, b) => byName(a.column, b.column)),
    notes: notesOn(judged),
    isConstant: answered.length > 0 && answered.every(({ verdict }) => verdict.cause === 'constant'),
  };
}
