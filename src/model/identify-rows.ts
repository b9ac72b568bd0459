import type { Duplicates } from '../core/duplicates.js';
import type { OnNote } from '../core/notes.js';
import type { Table } from '../core/table.js';
import { firstFew, type IdentifiedRows, repeatedPeople, without } from './duplicates.js';
import { findId, servingColumn } from './find-id.js';
import type { Model } from './model.js';
import { readIds } from './read-ids.js';
import { everyRow, RowComparer } from './row-comparer.js';

export interface IdOptions {
  /** The id column, if the model names it or a stored group has it. */
  idColumn?: string;
  duplicates: Duplicates;
  /** Whether rows with one e-mail address are one person. */
  holdsPeople: boolean;
  /** Whether a column of e-mail addresses is taken for the id, where there is no other. */
  takesEmail: boolean;
  onNote: OnNote;
}

export interface UniqueRows extends IdentifiedRows {
  /** For each id that was dropped as a person's other row, the id that stands for it. */
  superseded: Map<string, string>;
}

/** Gives the rows of each side their ids, and drops duplicates. Without an id column, a row's id is its number. */
export function identifyRows(
  table: Table,
  sides: Int32Array[],
  model: Model,
  options: IdOptions,
): { idColumn: string | undefined; sides: UniqueRows[] } {
  const { duplicates, holdsPeople, onNote } = options;
  let idColumn = options.idColumn ?? findId(table, sides, model, options);
  let unique = sides.map((rows): UniqueRows => {
    const all = idColumn === undefined ? numbered(rows) : readIds(table, idColumn, rows, duplicates);
    const dropped = holdsPeople ? repeatedPeople(table, all.rows, duplicates) : new Map<number, number>();
    const superseded = new Map(Array.from(dropped, ([at, kept]) => [all.ids[at], all.ids[kept]]));
    return { ...without(all, dropped), superseded };
  });
  const kept = unique.map(({ rows }) => rows);
  if (countRows(kept) < countRows(sides)) noteDropped(table, sides, kept, options);

  const serving = idColumn === undefined ? servingColumn(table, kept, model) : undefined;
  if (serving?.isEmail && options.takesEmail) {
    idColumn = serving.name;
    unique = kept.map((rows) => ({ ...readIds(table, serving.name, rows, duplicates), superseded: new Map() }));
  }
  if (idColumn === undefined) noteIdenticalRows(table, kept, onNote);
  if (options.idColumn === undefined && table.size > 0) noteChoice(table, idColumn, serving?.name, onNote);
  return { idColumn, sides: unique };
}

/** A row keeps its own number when others are dropped, so that it can still be found in the file. */
function numbered(rows: Int32Array): IdentifiedRows {
  return { rows, ids: Array.from(rows, (row) => String(row + 1)) };
}

function countRows(sides: Int32Array[]): number {
  return sides.reduce((sum, rows) => sum + rows.length, 0);
}

function repeating(count: number): string {
  return `${count === 1 ? '1 row repeats' : `${count} rows repeat`} an earlier one`;
}

function noteDropped(table: Table, sides: Int32Array[], kept: Int32Array[], { duplicates, onNote }: IdOptions): void {
  const isDropped = new Uint8Array(table.size);
  for (const rows of sides) for (const row of rows) isDropped[row] = 1;
  for (const rows of kept) for (const row of rows) isDropped[row] = 0;
  const lines = Array.from(
    everyRow(table).filter((row) => isDropped[row]),
    (row) => table.lineOf(row),
  );
  const choice = duplicates === 'first' || duplicates === 'last' ? `The ${duplicates} is kept` : 'It counts once';
  const skipped = lines.length === 1 ? `line ${lines[0]} is` : `lines ${firstFew(lines)} are`;
  const message = `${table.name}: ${repeating(lines.length)}. ${choice}, so ${skipped} skipped.`;
  onNote({ level: 'info', code: 'repeated-rows', message });
}

function noteIdenticalRows(table: Table, sides: Int32Array[], onNote: OnNote): void {
  const comparer = new RowComparer(table);
  const count = countRows(sides) - countRows(sides.map((rows) => comparer.distinct(rows)));
  if (count === 0) return;
  const message = `${table.name}: ${repeating(count)}. With no id column, each is a node of its own.`;
  onNote({ level: 'info', code: 'identical-rows', message });
}

function noteChoice(table: Table, idColumn: string | undefined, serving: string | undefined, onNote: OnNote): void {
  if (idColumn?.toLowerCase() === 'id') return;
  const other = serving === undefined ? '' : ` The column "${serving}" would serve.`;
  const choice =
    idColumn === undefined
      ? `has no id column, so its rows are numbered from 1.${other}`
      : `has its ids in "${idColumn}".`;
  onNote({
    level: 'info',
    code: 'id-column-chosen',
    message: `${table.name} ${choice}`,
    fix: 'To choose a column, name it as "id" in the model.',
  });
}
