import { InputError } from '../core/errors.js';
import type { OnNote } from '../core/notes.js';
import { cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import type { Side } from '../core/node-table.js';
import type { Table } from '../core/table.js';
import { normaliseCategory } from '../values/category.js';
import { requireColumn } from './find-id.js';
import type { Model } from './model.js';
import { everyRow } from './row-comparer.js';

const MOST_EXAMPLES = 5;

/** The rows of each side. Values are compared as categories; rows with any other are left out, and counted. */
export function partitionRows(
  table: Table,
  partition: NonNullable<Model['partition']>,
  onNote: OnNote,
): [Side, Int32Array][] {
  const name = requireColumn(table, partition.column, 'the partition');
  const column = table.columns.get(name) as Column;
  const values = column.values.map((cell) => normaliseCategory(cellText(cell)));
  const wanted = [partition.left, partition.right].map(normaliseCategory);
  const rows = everyRow(table);
  const [left, right] = wanted.map((value) => rows.filter((row) => values[column.codeAt(row)] === value));

  const others = rows.filter((row) => !wanted.includes(values[column.codeAt(row)]));
  const otherValues = new Set(Array.from(others, (row) => JSON.stringify(values[column.codeAt(row)])));
  const examples = [...otherValues].slice(0, MOST_EXAMPLES).join(', ');
  const neither = `"${name}" is neither "${partition.left}" nor "${partition.right}"`;
  if (others.length === table.size && table.size > 0) {
    throw new InputError({
      code: 'bad-partition',
      problem: `${table.name}: in every row, ${neither}.`,
      fix: `Give "partition" the values that the column holds, such as ${examples}.`,
    });
  }
  if (others.length > 0) {
    const count = others.length === 1 ? '1 row' : `${others.length} rows`;
    onNote({
      level: 'warning',
      code: 'left-out-by-partition',
      message: `${table.name}: left out ${count} where ${neither}, but ${examples}.`,
    });
  }
  return [
    ['left', left],
    ['right', right],
  ];
}
