import type { Field } from '../comparators/field.js';
import type { Cell } from '../core/cell.js';
import type { GroupNodes, Side } from '../core/node-table.js';
import { blankTest } from '../values/blank.js';
import { byName, wordsOf } from './column-name.js';
import { candidatesOf } from './inference/candidates.js';
import { overTheCap } from './inference/field-cap.js';
import { subjectOf } from './inference/identifying.js';
import { judgeColumn } from './inference/judge-column.js';
import { columnsOf, shareColumns } from './inference/shared-columns.js';
import { MODEL_DEFAULTS, type Model, type Preset } from './model.js';

export interface ColumnReason {
  column: string;
  /** Absent where it holds for every side. */
  side?: Side;
  used: boolean;
  /** For a used column, it starts with the comparator: "category: 12 different labels". */
  reason: string;
}

export interface Inference {
  fields: Field[];
  reasons: ColumnReason[];
  warnings: string[];
}

const SENSITIVE =
  /\b(?:sex|gender|sexual\w*|orientation|race|racial|ethnic\w*|caste|nationality|citizenship|religio\w+|faith|politic\w+|health|medical|medications?|diagnos\w+|diseases?|disabilit\w+|disabled|pregnan\w+|hiv|criminal)\b/;

/** Chooses fields for a model that has none. The order of rows and columns changes nothing; scales are left to fitting. */
export function inferFields(
  nodes: GroupNodes,
  { preset, bipartite, model }: { preset: Preset; bipartite: boolean; model: Model },
): Inference {
  const isBlank = blankTest(model.missing ?? MODEL_DEFAULTS.missing);
  const inference =
    preset === 'linkage' ? linkage(nodes, bipartite, isBlank) : compatibility(nodes, bipartite, model, isBlank);
  if (inference.fields.length === 0) {
    const hint = bipartite
      ? ' To compare columns whose names differ, use "against" in a model, or --preset linkage.'
      : '';
    inference.warnings.push(`No column is worth scoring, so the group is flat: every eligible pair scores 1.${hint}`);
  }
  return inference;
}

function compatibility(
  nodes: GroupNodes,
  bipartite: boolean,
  model: Model,
  isBlank: (cell: Cell) => boolean,
): Inference {
  const { shared, lone } = shareColumns(nodes, bipartite);
  const subject = subjectOf([...shared.flat(), ...lone].map(({ name }) => wordsOf(name)));
  const judged = shared.map((column) => judgeColumn(column, { model, isBlank, subject }));
  const candidates = candidatesOf(judged);
  const dropped = overTheCap(candidates, isBlank);

  const reasons: ColumnReason[] = lone.map(({ name, side }) => ({
    column: name,
    side,
    used: false,
    reason: `only on the ${side} side`,
  }));
  const warnings: string[] = [];
  const sensitive: string[] = [];
  for (const column of judged) {
    const { name } = column.shared[0];
    const candidate = candidates.find(({ columns }) => columns.includes(column));
    const used = candidate !== undefined && !dropped.has(candidate);
    const reason = candidate
      ? (dropped.get(candidate) ?? `${candidate.field.compare}: ${candidate.reason}`)
      : column.verdict.reason;
    reasons.push({ column: name, used, reason });
    if (column.verdict.warning) warnings.push(`Column "${name}" ${column.verdict.warning}`);
    if (used && SENSITIVE.test(column.profile.words)) sensitive.push(`"${name}"`);
  }
  if (sensitive.length > 0) {
    warnings.push(
      `Scoring ${sensitive.join(', ')} puts people who are alike in that way together, which may be unfair or unlawful. ` +
        'To leave a column out, or make it a rule, edit what `matchloom model` prints and pass it to --model.',
    );
  }
  const fields = candidates.filter((candidate) => !dropped.has(candidate)).map(({ field }) => field);
  return { fields, reasons: reasons.sort((a, b) => byName(a.column, b.column)), warnings };
}

function linkage(nodes: GroupNodes, bipartite: boolean, isBlank: (cell: Cell) => boolean): Inference {
  const reasons = (bipartite ? (['left', 'right'] as const) : (['left'] as const)).flatMap((side) =>
    columnsOf(nodes, side).map(({ name, column, rows }): ColumnReason => {
      // A stored group does not know of a column that is empty throughout, and must infer as its files do.
      const used = rows.some((row) => !isBlank(column.get(row)));
      return { column: name, ...(bipartite && { side }), used, reason: used ? 'text: part of the whole row' : 'empty' };
    }),
  );
  const [left, right] = [false, true].map((isRight) =>
    reasons.filter(({ used, side }) => used && (side === 'right') === isRight).map(({ column }) => column),
  );
  if (left.length + right.length === 0) return { fields: [], reasons, warnings: [] };
  const columns =
    left.length > 0 && right.length > 0 ? { column: left, against: right } : { column: [...left, ...right] };
  return { fields: [{ ...columns, compare: 'text' }], reasons, warnings: [] };
}
