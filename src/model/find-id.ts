import { resolveColumn } from '../core/column-name.js';
import { InputError } from '../core/errors.js';
import type { OnNote } from '../core/notes.js';
import type { Table } from '../core/table.js';
import { byName, isIdName, wordsOf } from './column-name.js';
import { namedColumns } from './model-columns.js';
import type { Model } from './model.js';
import { nearestName } from '../core/nearest-name.js';
import { readIds } from './read-ids.js';

/** A column of one of these names is the id whatever it holds, so a fault in it is an error. */
const CERTAIN_NAMES = ['id', 'reference id'];
const HANDLE_NAME =
  /^(?:user ?name|handle|login|sku|slug|key|ref|reference|(?:customer|member|employee|student) (?:no|number))$/;
const SUBJECT = /\b(?:user|member|person|profile|customer|candidate|record|row)\b/;
/** A column with fewer distinct values than this share of the rows points at something else: it is no spoilt id. */
const NEARLY_UNIQUE = 0.9;
const MOST_LISTED = 40;

/** The id column: the model's, or else the likeliest by name that is unique within each side. */
export function findId(table: Table, sides: Int32Array[], model: Model, onNote: OnNote): string | undefined {
  if (model.id !== undefined) return requireColumn(table, model.id, 'the id');

  const names = [...table.columns.keys()].sort(byName);
  for (const certain of CERTAIN_NAMES) {
    const name = table.columns.has(certain) ? certain : names.find((other) => wordsOf(other) === certain);
    if (name !== undefined) return name;
  }

  const spoilt: string[] = [];
  for (const name of candidates(table, names, model)) {
    const fault = faultAsId(table, name, sides);
    if (!fault) return name;
    const distinct = (table.columns.get(name)?.values.length ?? 1) - 1;
    if (isIdName(name) && distinct >= NEARLY_UNIQUE * table.size) {
      spoilt.push(`"${name}" looks like the id, but cannot be. ${fault.problem}`);
    }
  }
  for (const message of spoilt) onNote({ level: 'warning', code: 'id-column-passed-over', message });
  return undefined;
}

export function requireColumn(table: Table, name: string, purpose: string): string {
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
  const taken = new Set(namedColumns(model).map((name) => resolveColumn(name, names)));
  const free = names.filter((name) => !taken.has(name));
  const ids = free.filter(isIdName);
  const fileName = wordsOf(table.name.replace(/^.*[/\\]/, ''));
  const isNamedAsFile = (name: string): boolean => fileName.startsWith(wordsOf(name).replace(/^id | id$/, ''));
  return [
    ...new Set([
      ...ids.filter(isNamedAsFile),
      ...ids.filter((name) => SUBJECT.test(wordsOf(name))),
      ...ids,
      ...free.filter((name) => HANDLE_NAME.test(wordsOf(name))),
    ]),
  ];
}

function faultAsId(table: Table, name: string, sides: Int32Array[]): InputError | undefined {
  try {
    for (const rows of sides) readIds(table, name, rows);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
