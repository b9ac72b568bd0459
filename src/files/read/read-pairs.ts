import { InputError, LimitError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import { cellText } from '../../core/cell.js';
import type { IdPair } from '../../core/node-table.js';
import type { GivenPairs } from '../../core/pairs.js';
import type { Table } from '../../core/table.js';

/** How a data frame heads the column of its index. */
const INDEX_HEADER = /^(?:|unnamed: ?0)$/i;
/** A result can be given back as pairs, though a workbook has names between its ids, and an open place has no partner. */
const RESULT_COLUMNS = ['reference_id', 'matched_reference_id', 'status'];

/**
 * The pairs in a table's first two columns, or in a result's ids. If it was read without a header, and nobody has said
 * whether it has one, its first row is set apart.
 */
export function pairsOf(table: Table, hasHeader?: boolean): GivenPairs {
  const all = [...table.columns.keys()];
  const hasNames = all.some((name, at) => name !== `(column ${at + 1})`);
  const isOpen = !hasNames && hasHeader === undefined && table.size > 0;
  const topOf = (name: string): string => cellText(table.columns.get(name)!.get(0)).trim();
  const named = all.filter((name) => (isOpen ? !INDEX_HEADER.test(topOf(name)) : !table.unnamed.has(name)));
  const headed = (header: string): string | undefined => all.find((name) => (isOpen ? topOf(name) : name) === header);
  const [ownId, ownPartner, status] = RESULT_COLUMNS.map(headed);
  const [one, other] = ownId && ownPartner ? [ownId, ownPartner] : named.length >= 2 ? named : all;
  if (other === undefined) {
    if (table.size <= Number(isOpen)) return { file: table.name, pairs: [] };
    throw new InputError({
      code: 'not-pairs',
      problem: `${table.name} has fewer than two columns.`,
      fix: 'Give a table whose first two columns are a left id and a right id.',
    });
  }

  const [pairs, lines] = [[] as IdPair[], isOpen ? [table.lineOf(0)] : []];
  const textAt = (name: string, row: number): string => cellText(table.columns.get(name)!.get(row)).trim();
  for (let row = Number(isOpen); row < table.size; row++) {
    if (status && textAt(status, row) === 'unplaced' && textAt(other, row) === '') continue;
    pairs.push([idAt(table, one, row), idAt(table, other, row)]);
    lines.push(table.lineOf(row));
  }
  if (!isOpen) return { file: table.name, pairs, lines, header: [one, other] };
  const top: IdPair = [topOf(one), topOf(other)];
  const canBePair = one === all[0] && top.every((id) => id !== '' && Buffer.byteLength(id) <= LIMITS.idBytes);
  return { file: table.name, pairs, lines, [canBePair ? 'firstRow' : 'header']: top };
}

function idAt(table: Table, column: string, row: number): string {
  const id = cellText(table.columns.get(column)!.get(row)).trim();
  const place = (): string =>
    `${table.name}: the id in column ${[...table.columns.keys()].indexOf(column) + 1} on line ${table.lineOf(row)}`;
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
