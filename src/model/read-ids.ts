import type { Duplicates } from '../core/duplicates.js';
import { InputError, LimitError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import type { Table } from '../core/table.js';
import { type IdentifiedRows, repeatedIds, without } from './duplicates.js';

const MOST_LINES_NAMED = 5;
const OTHER_COLUMN = 'or name a column of unique values as the id.';

/** Checks the ids of the given rows, and leaves one row for each id. */
export function readIds(table: Table, idColumn: string, rows: Int32Array, duplicates: Duplicates): IdentifiedRows {
  const column = table.columns.get(idColumn) as Column;
  const mendedRow = table.firstMendedRow(idColumn);
  if (mendedRow !== undefined) {
    throw new InputError({
      code: 'bad-id',
      problem: `${table.name}: the id on line ${table.lineOf(mendedRow)} holds a NUL or half of a surrogate pair.`,
      fix: `Remove that character, ${OTHER_COLUMN}`,
    });
  }

  const ids: string[] = [];
  const blankRows: number[] = [];
  const seen = new Uint8Array(column.values.length);
  // Distinct cells are distinct ids, unless trimming joins them, or a JSON 7 meets the text "7".
  const firstType = typeof column.values[1];
  let areDistinct = true;
  for (let at = 0; at < rows.length; at++) {
    const code = column.codeAt(rows[at]);
    const cell = column.values[code];
    const id = cellText(cell).trim();
    if (id === '') blankRows.push(rows[at]);
    // No UTF-16 unit takes more than three bytes.
    if (id.length * 3 > LIMITS.idBytes && Buffer.byteLength(id) > LIMITS.idBytes) throw overlongId(table, rows[at]);
    if (seen[code]++ || typeof cell !== firstType || id.length !== cellText(cell).length) areDistinct = false;
    ids.push(id);
  }
  if (blankRows.length > 0) throw blankIds(table, idColumn, blankRows);
  return areDistinct ? { rows, ids } : without({ rows, ids }, repeatedIds(table, { rows, ids }, duplicates));
}

function blankIds(table: Table, idColumn: string, rows: number[]): InputError {
  const lines = rows.slice(0, MOST_LINES_NAMED).map((row) => table.lineOf(row));
  const more = rows.length > lines.length ? ` and ${rows.length - lines.length} more` : '';
  return new InputError({
    code: 'bad-id',
    problem: `${table.name}: the id, in column "${idColumn}", is blank on ${rows.length === 1 ? 'line' : 'lines'} ${lines.join(', ')}${more}.`,
    fix: `Give every row an id, ${OTHER_COLUMN}`,
  });
}

function overlongId(table: Table, row: number): LimitError {
  return new LimitError({
    code: 'id-too-long',
    problem: `${table.name}: the id on line ${table.lineOf(row)} is past the limit of ${LIMITS.idBytes} bytes an id.`,
    fix: `Shorten it, ${OTHER_COLUMN}`,
  });
}
