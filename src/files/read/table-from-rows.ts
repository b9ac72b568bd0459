import { InputError } from '../../core/errors.js';
import { cellLength } from '../../core/cell.js';
import { atOnce } from '../../core/long-work/steps.js';
import { joinSpellings } from '../../core/join-spellings.js';
import { TableBuilder } from './table-builder.js';
import type { Table } from '../../core/table.js';
import { cellFromValue } from '../../core/value-cell.js';

export function tableFromRows(name: string, rows: Iterable<Readonly<Record<string, unknown>>>): Table {
  const table = new TableBuilder(name);
  for (const row of rows) appendRow(table, row);
  atOnce(joinSpellings(table));
  return table;
}

function appendRow(table: TableBuilder, row: Readonly<Record<string, unknown>>): void {
  const place = (): string => `${table.name}: row ${table.size + 1}`;
  if (typeof row !== 'object' || row === null || Array.isArray(row))
    throw new InputError({
      code: 'bad-row',
      problem: `${place()} is not an object.`,
      fix: 'Give each row as an object of columns and values, such as { id: "a", city: "Oslo" }.',
    });
  let length = 0;
  for (const key of Object.keys(row)) {
    const value = row[key];
    const cell = cellFromValue(value, place);
    length += cellLength(cell);
    table.set(table.columnFor(key), cell, typeof value === 'string' && cell !== value);
  }
  table.endRow(table.size + 1, length);
}
