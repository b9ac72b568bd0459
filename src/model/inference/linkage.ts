import type { Cell } from '../../core/cell.js';
import type { GroupNodes, Side } from '../../core/node-table.js';
import { byName } from '../column-name.js';
import type { ColumnReason, Inference } from '../infer.js';

/** One text field over every filled column of each side. */
export function inferLinkage(nodes: GroupNodes, bipartite: boolean, isBlank: (cell: Cell) => boolean): Inference {
  const reasonsOn = (side: Side): ColumnReason[] => {
    const rows = nodes[side].liveRows();
    return [...nodes[side].columns]
      .sort(([a], [b]) => byName(a, b))
      .map(([name, column]) => ({
        column: name,
        ...(bipartite && { side }),
        // A stored group does not know of a column that is empty throughout, and must infer as its files do.
        ...(rows.some((row) => !isBlank(column.get(row)))
          ? { used: true, compare: 'text', reason: 'part of the whole row' }
          : { used: false, reason: 'empty' }),
      }));
  };
  const sides = [reasonsOn('left'), bipartite ? reasonsOn('right') : []];
  const [left, right] = sides.map((reasons) => reasons.filter(({ used }) => used).map(({ column }) => column));
  const columns =
    left.length > 0 && right.length > 0 ? { column: left, against: right } : { column: [...left, ...right] };
  return {
    fields: columns.column.length > 0 ? [{ ...columns, compare: 'text' }] : [],
    reasons: sides.flat(),
    notes: [],
    isConstant: false,
  };
}
