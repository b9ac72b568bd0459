import { cellText } from '../core/cell.js';
import { InputError } from '../core/errors.js';
import type { OnNote } from '../core/notes.js';
import type { Side } from '../core/node-table.js';
import type { Table } from '../core/table.js';
import { requireColumn } from './find-id.js';
import { type Partition, sideOfRole } from './role.js';
import { everyRow } from './row-comparer.js';

const MOST_EXAMPLES = 5;

export type RowsByRole = Record<Side | 'neither', Int32Array>;

/** Splits a table by its rows' roles, and tells of those of neither side. An update may have no others. */
export function partitionRows(table: Table, partition: Partition, isUpdate: boolean, onNote: OnNote): RowsByRole {
  const name = requireColumn(table, partition.column, 'the partition');
  const column = table.columns.get(name)!;
  const sides = column.values.map((cell) => sideOfRole(cellText(cell), partition));
  const [left, right, neither] = ['left', 'right', undefined].map((side) =>
    everyRow(table).filter((row) => sides[column.codeAt(row)] === side),
  );
  if (neither.length === 0) return { left, right, neither };

  const others = new Set(Array.from(neither, (row) => JSON.stringify(cellText(column.get(row)).trim())));
  const examples = [...others].slice(0, MOST_EXAMPLES).join(', ');
  const isNeither = `"${name}" is neither "${partition.left}" nor "${partition.right}"`;
  if (neither.length === table.size && !isUpdate) {
    throw new InputError({
      code: 'bad-partition',
      problem: `${table.name}: in every row, ${isNeither}.`,
      fix: `Give "partition" the values that the column holds, such as ${examples}.`,
    });
  }
  const count = neither.length === 1 ? '1 row' : `${neither.length} rows`;
  onNote({
    level: 'warning',
    code: 'left-out-by-partition',
    message: `${table.name}: left out ${count} where ${isNeither}, but ${examples}.`,
  });
  return { left, right, neither };
}
