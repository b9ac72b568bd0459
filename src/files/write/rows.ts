// Any result as a file: rows in, bytes out. Bare lists have a faster way, in list-encoder.ts.
import { type Cell, cellText } from '../../core/cell.js';
import type { OnNote } from '../../core/notes.js';
import { csvSpeller } from '../csv-text.js';
import type { FileFormat } from './formats.js';

export interface ResultColumn {
  name: string;
  /** `id` is always text. `value` is a node's, as it was typed. `score` is from 0 to 1. `prose` may take several lines. */
  kind: 'id' | 'value' | 'score' | 'count' | 'prose';
}

export type ResultRow = (Cell | number)[];

export interface Rows {
  /** What the result is called, as a sheet's name. */
  title: string;
  columns: ResultColumn[];
  /** Each small enough to encode in a few milliseconds. Read it once. */
  batches: AsyncIterable<ResultRow[]>;
}

export interface RowEncoding {
  format: FileFormat;
  /** In CSV, leaves text that a spreadsheet would run as it is. */
  verbatim?: boolean;
  onNote?: OnNote;
}

export async function* encodeRows(rows: Rows, encoding: RowEncoding): AsyncGenerator<Uint8Array> {
  if (encoding.format === 'xlsx') return yield* (await import('./xlsx/write-xlsx.js')).writeXlsx(rows, encoding.onNote);
  const names = rows.columns.map(({ name }) => name);
  const lineOf = encoding.format === 'csv' ? csvLine(encoding) : jsonLine(names);
  if (encoding.format === 'csv') yield Buffer.from(lineOf(names));
  for await (const batch of rows.batches) yield Buffer.from(batch.map(lineOf).join(''));
}

function csvLine(encoding: RowEncoding): (row: ResultRow) => string {
  const spell = csvSpeller(encoding);
  return (row) => `${row.map((cell) => (typeof cell === 'number' ? cell : spell(cellText(cell)))).join(',')}\n`;
}

function jsonLine(names: string[]): (row: ResultRow) => string {
  const keys = names.map((name) => JSON.stringify(name));
  const spell = (cell: Cell | number): string =>
    typeof cell === 'object' ? cell.json : JSON.stringify(cell === '' ? null : cell);
  return (row) => `{${row.map((cell, i) => `${keys[i]}:${spell(cell)}`).join(',')}}\n`;
}
