import type { IdPair, Side } from '../core/node-table.js';
import type { GivenPairs } from '../core/pairs.js';
import { addressOf } from './address.js';
import { wordsOf } from './column-name.js';
import type { PairSides } from './fit-pairs.js';

/** Whether a file's first row is a pair: it names a node or, before the nodes are there, looks like the row below. */
export function isPairRow({ firstRow, pairs }: GivenPairs, { left, right }: PairSides): boolean {
  const shapeOf = (id: string): string => id.replace(/[\da-f]{8}[\da-f-]{20,}|\d+/gi, '0');
  const looksLikeId = (id: string, end: number): boolean =>
    addressOf(id) !== undefined || (/\d/.test(id) && shapeOf(id) === shapeOf(pairs[0]?.[end] ?? '0'));
  return firstRow!.some((id) => left.find(id).length + right.find(id).length > 0) || firstRow!.every(looksLikeId);
}

/** Whether a header, such as `mentor_id,mentee_id`, names the right side first. */
export function headerIsTurned([first, second]: IdPair, { names }: PairSides): boolean {
  const wordsOfSide = (side: Side): string[] =>
    [side, ...(names?.[side] ?? [])].flatMap((name) => wordsOf(name ?? '').split(' '));
  const namesSide = (header: string, side: Side): boolean =>
    wordsOf(header)
      .split(' ')
      .some((word) => word.length > 2 && wordsOfSide(side).some((name) => name.startsWith(word)));
  const namesOnly = (header: string, side: Side, other: Side): boolean =>
    namesSide(header, side) && !namesSide(header, other);
  return namesOnly(first, 'right', 'left') && namesOnly(second, 'left', 'right');
}
