// Rows that stand for one node: those with one id, and those of one person, as when a form is sent twice.
import { cellText } from '../core/cell.js';
import type { Duplicates } from '../core/duplicates.js';
import { InputError } from '../core/errors.js';
import type { Table } from '../core/table.js';
import { normaliseCategory } from '../values/category.js';
import { addressOf } from './address.js';
import { nameColumns } from './inference/personal-columns.js';
import { addressColumn } from './people.js';
import { everyRow, RowComparer } from './row-comparer.js';

/** Rows, with the id of each. */
export interface IdentifiedRows {
  rows: Int32Array;
  ids: string[];
}

const MOST_NAMED = 10;

interface Kind {
  code: 'duplicate-id' | 'duplicate-person';
  /** What the rows with this key have in common. */
  describe: (at: number) => string;
  fix: string;
}

/** For each row that is dropped, by its place in `rows`, the place of the row that stands for it. */
export type Dropped = Map<number, number>;

export function repeatedIds(table: Table, { rows, ids }: IdentifiedRows, duplicates: Duplicates): Dropped {
  return choose(table, rows, repeats(ids), duplicates, {
    code: 'duplicate-id',
    describe: (at) => `both have the id ${JSON.stringify(ids[at])}`,
    fix: 'Remove one of them, keep the first or the last of such duplicates, or name a column of unique values as the id.',
  });
}

/** The columns by which a table's people are known. */
export interface PersonColumns {
  address: string;
  names: string[];
}

export function personColumns(table: Table): PersonColumns | undefined {
  const address = addressColumn(table.columns, everyRow(table));
  return address === undefined ? undefined : { address, names: nameColumns(table.columns, everyRow(table)) };
}

/** One person has one e-mail address, and one name if the table has names: a couple may share an address. */
export function repeatedPeople(table: Table, rows: Int32Array, duplicates: Duplicates): Dropped {
  const name = duplicates === 'keep' ? undefined : addressColumn(table.columns, everyRow(table));
  if (name === undefined) return new Map();
  const emails = table.columns.get(name)!;
  const addresses = Array.from(rows, (row) => addressOf(emails.get(row)));
  if (repeats(addresses).length === 0) return new Map();

  const names = nameColumns(table.columns, everyRow(table)).map((column) => table.columns.get(column)!);
  const people = addresses.map(
    (address, at) =>
      address && [address, ...names.map((of) => normaliseCategory(cellText(of.get(rows[at]))))].join('\n'),
  );
  return choose(table, rows, repeats(people), duplicates, {
    code: 'duplicate-person',
    describe: (at) => `are one person, ${addresses[at]}`,
    fix: 'Remove one of them, or say which of such duplicates to keep: the first, the last or all.',
  });
}

/** The places of each key that stands more than once. */
function repeats(keys: (string | undefined)[]): number[][] {
  const firstPlaces = new Map<string, number>();
  const byFirstPlace = new Map<number, number[]>();
  keys.forEach((key, at) => {
    if (key === undefined) return;
    const first = firstPlaces.get(key);
    if (first === undefined) firstPlaces.set(key, at);
    else if (!byFirstPlace.get(first)?.push(at)) byFirstPlace.set(first, [first, at]);
  });
  return [...byFirstPlace.values()];
}

function choose(table: Table, rows: Int32Array, sets: number[][], duplicates: Duplicates, kind: Kind): Dropped {
  if (sets.length > 0 && duplicates !== 'first' && duplicates !== 'last') refuseDiffering(table, rows, sets, kind);
  return new Map(
    sets.flatMap((places) => {
      const kept = places.at(duplicates === 'last' ? -1 : 0)!;
      return places.filter((at) => at !== kept).map((at) => [at, kept]);
    }),
  );
}

/** Rows that are the same in every column leave nothing to choose. */
function refuseDiffering(table: Table, rows: Int32Array, sets: number[][], { code, describe, fix }: Kind): void {
  const comparer = new RowComparer(table);
  const problems = sets.flatMap(([first, ...later]) => {
    const other = later.find((at) => !comparer.areSame(rows[first], rows[at]));
    if (other === undefined) return [];
    const [a, b] = [rows[first], rows[other]];
    const columns = comparer.differences(a, b).map((name) => `"${name}"`);
    return `${table.name}: lines ${table.lineOf(a)} and ${table.lineOf(b)} ${describe(first)}, with different values in ${firstFew(columns)}.`;
  });
  if (problems.length === 0) return;
  const more = problems.length > MOST_NAMED ? [`There are ${problems.length - MOST_NAMED} more such cases.`] : [];
  throw new InputError({ code, problem: [...problems.slice(0, MOST_NAMED), ...more].join('\n'), fix });
}

/** As "a, b, c and 5 more". */
export function firstFew(names: (string | number)[]): string {
  const shown = names.slice(0, MOST_NAMED).map(String);
  const all = names.length > shown.length ? [...shown, `${names.length - shown.length} more`] : shown;
  return new Intl.ListFormat('en-GB').format(all);
}

export function without({ rows, ids }: IdentifiedRows, dropped: Dropped): IdentifiedRows {
  if (dropped.size === 0) return { rows, ids };
  return { rows: rows.filter((_, at) => !dropped.has(at)), ids: ids.filter((_, at) => !dropped.has(at)) };
}
