import { type Cell, cellText } from '../core/cell.js';
import { readArrayLiteral } from './array-literal.js';
import { normaliseCategory } from './category.js';
import type { Tally } from './tally.js';

/** The less likely a mark is to stand inside an item, the earlier it comes. */
const SEPARATORS = ['|', ';', '\n', ','];
const REMEMBERED_ITEMS = 2 ** 13;
const LONGEST_SCANNED = 12;

/** The first separator that shows in at least a tenth as many rows as the commonest does; `|` if none shows. */
export function fitSeparator(tally: Tally): string {
  const allRows = tally.reduce((sum, entry) => sum + entry[1], 0);
  const rows = SEPARATORS.map(() => 0);
  for (const [cell, count] of tally) {
    if (typeof cell !== 'string' || readArrayLiteral(cell)) continue;
    const text = cell.trim();
    for (let index = 0; index < SEPARATORS.length; index++) if (text.includes(SEPARATORS[index])) rows[index] += count;
    // No other separator can show in more than every row.
    if (rows[0] * 10 >= allRows) return SEPARATORS[0];
  }
  const most = Math.max(...rows);
  return SEPARATORS[rows.findIndex((count) => count * 10 >= most)];
}

/** The distinct items of a list, normalised as categories, in the order written. */
export function readList(cell: Cell, separator: string): string[] {
  const text = cellText(cell);
  const items = readArrayLiteral(text) ?? (typeof cell === 'string' ? text.split(separator) : [text]);
  return distinct(items.map(normaliseCategory));
}

/** As `readList`, for many cells. It remembers recent items, so that one met again is neither copied nor normalised. */
export function listReader(separator: string): (cell: Cell) => string[] {
  const mark = separator.charCodeAt(0);
  const typed = Array.from({ length: REMEMBERED_ITEMS }, () => '');
  const normal = [...typed];
  const itemOf = (text: string, start: number, end: number, slot: number): string => {
    const known = typed[slot];
    let at = known.length === end - start ? start : -1;
    while (at >= 0 && at < end && known.charCodeAt(at - start) === text.charCodeAt(at)) at++;
    if (at !== end) normal[slot] = normaliseCategory((typed[slot] = text.slice(start, end)));
    return normal[slot];
  };
  return (cell) => {
    if (typeof cell !== 'string' || separator.length > 1) return readList(cell, separator);
    const literal = readArrayLiteral(cell);
    if (literal) return distinct(literal.map(normaliseCategory));
    const items: string[] = [];
    for (let at = 0, start = 0, hash = 0; at <= cell.length; at++) {
      const unit = at < cell.length ? cell.charCodeAt(at) : mark;
      if (unit !== mark) hash = (Math.imul(hash, 31) + unit) | 0;
      else {
        items.push(itemOf(cell, start, at, hash & (REMEMBERED_ITEMS - 1)));
        start = at + 1;
        hash = 0;
      }
    }
    return distinct(items);
  };
}

function distinct(items: string[]): string[] {
  if (items.length > LONGEST_SCANNED) return [...new Set(items)].filter((item) => item !== '');
  for (let index = 0; index < items.length; index++) {
    if (items[index] === '' || items.indexOf(items[index]) < index) items.splice(index--, 1);
  }
  return items;
}
