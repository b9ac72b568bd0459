import { InputError, LimitError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { cellText } from '../../core/cell.js';
import type { IdPair } from '../../core/node-table.js';
import type { Table } from '../../core/table.js';

/** The pairs of a table whose first two columns are a left id and a right id. */
export function pairsOf(table: Table): IdPair[] {
  // A data frame saved with its index starts with a column that has no header.
  const named = [...table.columns.keys()].filter((name) => !table.unnamed.has(name));
  const names = named.length >= 2 ? named : [...table.columns.keys()];
  if (names.length < 2) {
    if (table.size === 0) return [];
    throw new InputError({
      code: 'not-pairs',
      problem: `${table.name} has fewer than two columns.`,
      fix: 'Give a table with a header, whose first two columns are a left id and a right id.',
    });
  }
  return Array.from({ length: table.size }, (_, row) => [idAt(table, names[0], row), idAt(table, names[1], row)]);
}

function idAt(table: Table, column: string, row: number): string {
  const id = cellText(table.columns.get(column)!.get(row)).trim();
  const place = (): string => `${table.name}: the id in column "${column}" on line ${table.lineOf(row)}`;
  if (id === '')
    throw new InputError({ code: 'bad-id', problem: `${place()} is blank.`, fix: 'Fill it in, or remove the row.' });
  if (table.firstMendedRow(column) === row)
    throw new InputError({
      code: 'bad-id',
      problem: `${place()} holds a NUL or a lone surrogate.`,
      fix: 'Remove that character.',
    });
  if (Buffer.byteLength(id) > LIMITS.idBytes)
    throw new LimitError({
      code: 'id-too-long',
      problem: `${place()} is longer than the limit of ${LIMITS.idBytes} bytes an id.`,
      fix: 'Put the two id columns first.',
    });
  return id;
}
