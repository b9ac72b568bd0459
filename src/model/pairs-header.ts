import { InputError } from '../core/errors.js';
import type { IdPair, Side } from '../core/node-table.js';
import type { GivenPairs } from '../core/pairs.js';
import { addressOf } from './address.js';
import { wordsOf } from './column-name.js';
import type { PairSides } from './fit-pairs.js';

const HEADER_WORD = /\b(?:id\d*|left|right|from|to|one|other|first|second|user\d*|[ab])\b/;

/** Whether a file's first row is a pair: it names a node or, before the nodes are there, looks like the row below. */
export function isPairRow({ firstRow, pairs }: GivenPairs, { left, right }: PairSides): boolean {
  const shapeOf = (id: string): string => id.replace(/[\da-f]{8}[\da-f-]{20,}|\d+/gi, '0');
  const looksLikeId = (id: string, end: number): boolean =>
    addressOf(id) !== undefined || (/\d/.test(id) && shapeOf(id) === shapeOf(pairs[0]?.[end] ?? '0'));
  return firstRow!.some((id) => left.find(id).length + right.find(id).length > 0) || firstRow!.every(looksLikeId);
}

/** Before the nodes have come, nothing tells `ann,bo` from a header, and to skip it would bar nobody. */
export function checkFirstRowIsClear(given: GivenPairs, sides: PairSides): void {
  const { file, firstRow, pairs } = given;
  if (!firstRow || pairs.length === 0 || isPairRow(given, sides)) return;
  const shapeOf = (text: string): string => text.replace(/\p{L}+/gu, 'a').replace(/\d+/g, '0');
  const mayBeId = (text: string, end: number): boolean =>
    !HEADER_WORD.test(wordsOf(text)) && shapeOf(text) === shapeOf(pairs[0][end]);
  const isKnown = (id: string): boolean => sides.left.find(id).length + sides.right.find(id).length > 0;
  if (!firstRow.every(mayBeId) || pairs.some((pair) => pair.some(isKnown))) return;
  throw new InputError({
    code: 'header-unclear',
    problem: `${file} names no node of the group yet, so its first row, ${JSON.stringify(firstRow)}, may be a header or a pair.`,
    fix: 'Say whether the file has a header.',
  });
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
