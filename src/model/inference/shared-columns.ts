import { NAME_KEYS, QUESTION_CODE } from '../../core/column-name.js';
import type { Column } from '../../core/column.js';
import type { GroupNodes, Side } from '../../core/node-table.js';
import { blankTest } from '../../values/blank.js';
import { holdsNa, meaningOfNa } from '../../values/na-code.js';
import { type Tally, tallyOf } from '../../values/tally.js';
import { byName } from '../column-name.js';
import { type Model, MODEL_DEFAULTS } from '../model.js';

/** A column on one side, with that side's live rows. */
export interface SideColumn {
  name: string;
  side: Side;
  column: Column;
  rows: Int32Array;
  tally: Tally;
}

/** One column of a symmetric group, or a left column with its right counterpart. */
export type SharedColumn = [SideColumn] | [SideColumn, SideColumn];

export function columnsOf(nodes: GroupNodes, side: Side, model: Model): SideColumn[] {
  const rows = nodes[side].liveRows();
  const [usual, ofCodes] = [false, true].map((naIsValue) =>
    blankTest(model.missing ?? MODEL_DEFAULTS.missing, { naIsValue }),
  );
  // Where `NA` may be a code, the column is kept for fitting to settle.
  const mayHoldNaCode = (column: Column): boolean =>
    !model.missing && holdsNa(column) && meaningOfNa([column], [nodes[side]]) !== 'blank';
  return [...nodes[side].columns]
    .map(([name, column]) => ({
      name,
      side,
      column,
      rows,
      tally: tallyOf(column, rows, mayHoldNaCode(column) ? ofCodes : usual),
    }))
    .sort((a, b) => byName(a.name, b.name));
}

/** A header without the code that a survey tool put before it. */
export function questionOf(name: string): string {
  return name.replace(QUESTION_CODE, '');
}

/** Two forms both have a Q1, so it is the wording that must agree. */
const KEYS = [String, ...NAME_KEYS.map((keyOf) => (name: string) => keyOf(questionOf(name) || name))];

/** Pairs the sides' columns by name, the closest spellings first. */
export function shareColumns(
  nodes: GroupNodes,
  bipartite: boolean,
  model: Model,
): { shared: SharedColumn[]; lone: SideColumn[] } {
  const left = columnsOf(nodes, 'left', model);
  const right = bipartite ? columnsOf(nodes, 'right', model) : [];
  // A side that has no nodes yet, and no header, is taken to be like the other.
  if (!bipartite || [nodes.left, nodes.right].some((side) => side.liveCount + side.columns.size === 0)) {
    return { shared: [...left, ...right].map((column) => [column]), lone: [] };
  }

  const lone = new Set([...left, ...right]);
  const shared: SharedColumn[] = [];
  for (const keyOf of KEYS) {
    const waiting = new Map(right.filter((column) => lone.has(column)).map((column) => [keyOf(column.name), column]));
    for (const column of left) {
      const partner = waiting.get(keyOf(column.name));
      if (!partner || !lone.has(column) || !lone.delete(partner)) continue;
      lone.delete(column);
      shared.push([column, partner]);
    }
  }
  return { shared, lone: [...lone] };
}
