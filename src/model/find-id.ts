import { isSameColumn, resolveColumn } from '../core/column-name.js';
import type { Duplicates } from '../core/duplicates.js';
import { InputError } from '../core/errors.js';
import { cellText } from '../core/cell.js';
import type { Side } from '../core/node-table.js';
import type { OnNote } from '../core/notes.js';
import type { Table } from '../core/table.js';
import { addressOf } from './address.js';
import { byName, isIdName, wordsOf } from './column-name.js';
import { emailColumn, nameColumns } from './inference/personal-columns.js';
import { readsColumn } from './model-columns.js';
import type { Model } from './model.js';
import { nearestName } from '../core/nearest-name.js';
import { readIds } from './read-ids.js';
import { everyRow } from './row-comparer.js';

/** A column of one of these names is the id whatever it holds, so a fault in it is an error. */
const CERTAIN_NAMES = ['id', 'reference id'];
const HANDLE_NAME =
  /^(?:user ?name|handle|login|sku|slug|key|ref|reference|(?:customer|member|employee|student) (?:no|number))$/;
const SUBJECT = /\b(?:user|member|person|profile|customer|candidate|record|row)\b/;
/** A column that repeats itself in over this share of the rows points at something else: it is no spoilt id. */
const MOST_REPEATS = 0.1;
const CODE = /^\p{L}+[-_]?\d[\w-]*$/u;
const MOST_LISTED = 40;

/**
 * The id column that the model names, or else the one that a stored side has. No other is guessed then: in a small
 * file of updates, any column may be unique.
 */
export function givenIdColumn(
  table: Table,
  side: Side,
  { id, partition }: Model,
  stored: Partial<Record<Side, string>> = {},
): string | undefined {
  if (table.columns.size === 0) return undefined;
  const named = typeof id !== 'object' ? id : partition ? sharedId(id) : id[side];
  if (named !== undefined) return requireColumn(table, named, 'the id');
  const remembered = stored[side] ?? (partition && (stored.left ?? stored.right));
  if (remembered === undefined) return undefined;
  const found = resolveColumn(remembered, table.columns.keys());
  if (found !== undefined) return found;
  throw new InputError({
    code: 'id-column-lacking',
    problem: `${table.name} has no column "${remembered}", which holds the ids of the group's ${side} nodes.`,
    fix: 'Add that column. If the ids are now in another, name that as the id.',
  });
}

function sharedId({ left, right }: { left?: string; right?: string }): string | undefined {
  if (left === undefined || right === undefined || isSameColumn(left, right)) return left ?? right;
  throw new InputError({
    code: 'bad-partition',
    problem: `The model's "partition" splits one table, so its sides cannot have the two id columns "${left}" and "${right}".`,
    fix: 'Name one id column.',
  });
}

/** The likeliest column by name that is unique within each side, or else one that only a few duplicates spoil. */
export function findId(
  table: Table,
  sides: Int32Array[],
  model: Model,
  { duplicates, onNote }: { duplicates: Duplicates; onNote: OnNote },
): string | undefined {
  const names = [...table.columns.keys()].sort(byName);
  for (const certain of CERTAIN_NAMES) {
    const name = table.columns.has(certain) ? certain : names.find((other) => wordsOf(other) === certain);
    if (name !== undefined) return name;
  }

  const spoilt: [name: string, fault: InputError][] = [];
  for (const name of candidates(table, names, model)) {
    const fault = faultAsId(table, name, sides);
    if (!fault) return name;
    const distinct = table.columns.get(name)!.values.length - 1;
    const hasFewRepeats = table.size - distinct <= Math.max(1, MOST_REPEATS * table.size);
    const isChosenFrom = (duplicates === 'first' || duplicates === 'last') && distinct >= table.size / 2;
    if (isIdName(name) && (hasFewRepeats || isChosenFrom)) spoilt.push([name, fault]);
  }
  for (const [name, { code }] of duplicates === 'keep' ? [] : spoilt) {
    // Numbering these rows would make a node its own best match. The id of something else, such as a host, may repeat.
    const isOwn = duplicates !== 'error' || isNamedAsFile(table, name) || SUBJECT.test(wordsOf(name));
    if (code === 'duplicate-id' && isOwn) return name;
  }
  for (const [name, { problem }] of spoilt) {
    const message = `"${name}" looks like the id, but cannot be. ${problem}`;
    onNote({ level: 'warning', code: 'id-column-passed-over', message });
  }
  return undefined;
}

/** For a table with no id column: its e-mail addresses, or else its names or codes, if they are filled and unique. */
export function servingColumn(
  table: Table,
  sides: Int32Array[],
  model: Model,
): { name: string; isEmail: boolean } | undefined {
  if (sides.length === 0) return undefined;
  const [rows, isRead] = [everyRow(table), readsColumn(model)];
  const isUnique = (name: string): boolean =>
    table.columns.get(name)!.values.length > Math.max(...sides.map(({ length }) => length)) &&
    !isRead(name) &&
    !faultAsId(table, name, sides);
  const email = emailColumn(table.columns, rows);
  const isAddressed = (row: number): boolean => addressOf(table.columns.get(email!)!.get(row)) !== undefined;
  if (email !== undefined && isUnique(email) && sides.every((side) => side.every(isAddressed))) {
    return { name: email, isEmail: true };
  }
  const unique = new Map([...table.columns].filter(([name]) => isUnique(name)));
  const codes = [...unique].find(([, { values }]) => values.slice(1).every((cell) => CODE.test(cellText(cell))));
  const name = codes?.[0] ?? nameColumns(unique, rows).at(0);
  return name === undefined ? undefined : { name, isEmail: false };
}

export function requireColumn(table: Pick<Table, 'name' | 'columns'>, name: string, purpose: string): string {
  const names = [...table.columns.keys()].sort();
  const found = resolveColumn(name, names);
  if (found !== undefined) return found;
  const nearest = nearestName(name, names);
  const listed = `${names.slice(0, MOST_LISTED).join(', ')}${names.length > MOST_LISTED ? '…' : '.'}`;
  throw new InputError({
    code: 'no-such-column',
    problem: `${table.name} has no column "${name}", which is named as ${purpose}.`,
    fix: nearest === undefined ? `Name one of its columns: ${listed}` : `Did you mean "${nearest}"?`,
  });
}

/** The columns that may be the id, likeliest first. */
function candidates(table: Table, names: string[], model: Model): string[] {
  const isRead = readsColumn(model);
  const free = names.filter((name) => !isRead(name));
  const ids = free.filter(isIdName);
  return [
    ...new Set([
      ...ids.filter((name) => isNamedAsFile(table, name)),
      ...ids.filter((name) => SUBJECT.test(wordsOf(name))),
      ...ids,
      ...free.filter((name) => HANDLE_NAME.test(wordsOf(name))),
    ]),
  ];
}

function isNamedAsFile(table: Table, name: string): boolean {
  return wordsOf(table.name.replace(/^.*[/\\]/, '')).startsWith(wordsOf(name).replace(/^id | id$/, ''));
}

function faultAsId(table: Table, name: string, sides: Int32Array[]): InputError | undefined {
  try {
    for (const rows of sides) readIds(table, name, rows, 'error');
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
