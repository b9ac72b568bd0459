import type { Column } from '../../core/column.js';
import { NAME_KEYS } from '../../core/column-name.js';
import type { GroupNodes, Side } from '../../core/node-table.js';
import { byName } from '../column-name.js';

/** A column on one side, with that side's live rows. */
export interface SideColumn {
  name: string;
  side: Side;
  column: Column;
  rows: Int32Array;
}

/** One column of a symmetric group, or a left column with its right counterpart. */
export type SharedColumn = [SideColumn] | [SideColumn, SideColumn];

export function columnsOf(nodes: GroupNodes, side: Side): SideColumn[] {
  const rows = nodes[side].liveRows();
  return [...nodes[side].columns]
    .map(([name, column]) => ({ name, side, column, rows }))
    .sort((a, b) => byName(a.name, b.name));
}

/** Pairs the sides' columns by exact name, then ignoring case, then ignoring spaces and punctuation. */
export function shareColumns(nodes: GroupNodes, bipartite: boolean): { shared: SharedColumn[]; lone: SideColumn[] } {
  const left = columnsOf(nodes, 'left');
  const right = bipartite ? columnsOf(nodes, 'right') : [];
  // A side that has no nodes yet, and no header, is taken to be like the other.
  if (
    !bipartite ||
    (['left', 'right'] as const).some((side) => nodes[side].liveCount + nodes[side].columns.size === 0)
  ) {
    return { shared: [...left, ...right].map((column) => [column]), lone: [] };
  }

  const lone = new Set([...left, ...right]);
  const shared: SharedColumn[] = [];
  for (const keyOf of NAME_KEYS) {
    const waiting = new Map(right.filter((column) => lone.has(column)).map((column) => [keyOf(column.name), column]));
    for (const column of left) {
      const partner = waiting.get(keyOf(column.name));
      if (!partner || !lone.has(column) || !lone.delete(partner)) continue;
      lone.delete(column);
      shared.push([column, partner]);
    }
  }
  return { shared: shared.sort(([a], [b]) => byName(a.name, b.name)), lone: [...lone] };
}
