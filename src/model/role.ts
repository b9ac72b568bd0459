// Under a partition, a node's role is its value in the partition's column. A trigger reads roles too, so they are
// compared by a rule that SQL can follow: `matchloom.fold_role` is built from these tables, and is part of the stored format.
import type { Side } from '../core/node-table.js';
import type { Model } from './model.js';

export type Partition = NonNullable<Model['partition']>;

export const LONGEST_ROLE = 500;
export const INVISIBLE = String.raw`[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff]`;
export const SPACES = String.raw`[ \t-\r\u2028\u2029]+`;

/** Latin, Greek, Cyrillic and Armenian. A database's own `lower` depends on its locale. */
const CASED_RANGES = [
  [0x41, 0x58f],
  [0x1e00, 0x1fff],
];

export const SMALL_LETTERS = new Map([
  ...CASED_RANGES.flatMap(([from, to]) => Array.from({ length: to - from }, (_, at) => String.fromCharCode(from + at)))
    .map((letter): [string, string] => [letter, letter.toLowerCase()[0]])
    .filter(([letter, small]) => letter !== small),
  ['ς', 'σ'],
  ['ı', 'i'],
]);

export function foldRole(text: string): string {
  const start = Array.from(text.slice(0, 2 * LONGEST_ROLE)).slice(0, LONGEST_ROLE);
  const visible = start.join('').replace(new RegExp(INVISIBLE, 'g'), '').normalize('NFKC');
  return Array.from(visible, (letter) => SMALL_LETTERS.get(letter) ?? letter)
    .join('')
    .replace(new RegExp(SPACES, 'g'), ' ')
    .replace(/^ | $/g, '')
    .replace(/^(\d+)\.0+$/, '$1');
}

export function sideOfRole(role: string, partition: Partition): Side | undefined {
  const folded = foldRole(role);
  return (['left', 'right'] as const).find((side) => foldRole(partition[side]) === folded);
}
