import type { Side } from '../../core/node-table.js';
import type { Group } from '../../library/api/group.js';
import type { StoredNode } from '../../library/api/records.js';
import { cellText } from '../../core/cell.js';
import { cellsFromJson } from '../../core/json-cells.js';
import { searchPatterns } from '../../core/search-patterns.js';
import type { NodeName, Person, Values } from './views.js';

const CAPTION_VALUES = 3;
const CAPTION_LENGTH = 120;
const NAMING_COLUMN = /name|title|label|role/i;

/** The filled cells as text, in which long numbers keep their digits. */
export function valuesOf({ metadataJson }: StoredNode): Values {
  return Array.from(cellsFromJson(metadataJson), ([column, cell]): [string, string] => [column, cellText(cell)])
    .filter(([, text]) => text.trim() !== '')
    .sort(([a], [b]) => a.localeCompare(b));
}

export async function peopleOf(group: Group, side: Side, ids: string[]): Promise<Person[]> {
  const names = await group.names(ids, { side });
  return ids.map((id) => ({ id, name: names.get(id) ?? id }));
}

/** A node with the few values that a person would know it by: what was searched for, and, if it has no name, short words. */
export function namedNode(node: StoredNode, name = node.referenceId, find?: string): NodeName {
  const patterns = searchPatterns(find ?? '').map((pattern) => new RegExp(pattern, 'u'));
  const isFound = (text: string): boolean => patterns.some((pattern) => pattern.test(text));
  const merit = ([column, text]: [string, string]): number =>
    8 * Number(isFound(text)) +
    4 * Number(NAMING_COLUMN.test(column)) +
    2 * Number(/\p{L}{2}/u.test(text)) +
    Number(text.length <= 24 && !/[|;[]/.test(text));
  const best = valuesOf(node)
    .filter(([, text]) => !` ${name} `.includes(` ${text.trim()} `))
    .filter(([, text]) => name === node.referenceId || isFound(text))
    .sort((a, b) => merit(b) - merit(a));
  const caption = best.slice(0, CAPTION_VALUES).map(([, text]) => text);
  return { id: node.referenceId, name, caption: caption.join(' · ').slice(0, CAPTION_LENGTH) };
}
