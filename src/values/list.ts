import { type Cell, cellText } from '../core/cell.js';
import { readArrayLiteral } from './array-literal.js';
import { normaliseCategory } from './category.js';
import { decodeEntities } from './html.js';
import { jointOf } from './joints.js';
import { plainText } from './plain-text.js';
import { MARKS, outsideBrackets, splitAt } from './split-list.js';

export interface ListSpelling {
  /** The model's own, which alone parts items. */
  separator?: string;
  /** The marks that were seen to part items, and those that were seen inside items. */
  separators?: string[];
  inside?: string[];
  /** Commas that are inside an option, although others part items. */
  joints?: number[];
}

const REMEMBERED_ITEMS = 2 ** 13;
const LONGEST_SCANNED = 12;
/** Units that may be, hide or stand for a mark. A cell that has one, other than its separator, is read the long way. */
const OF_NOTE = new Uint8Array(2 ** 16);
for (const character of '|:;\n,([&=、､،؛，；｜：（［﹐﹑﹔︐︔') OF_NOTE[character.charCodeAt(0)] = 1;

/** The items as typed. A mark that the fit never saw parts a cell that has no known one; a comma only if none is known. */
export function splitList(text: string, { separator, separators = [], inside = [] }: ListSpelling): string[] {
  if (separator !== undefined)
    return splitAt(MARKS.includes(separator) ? plainText(text) : decodeEntities(text), [separator]);
  const plain = plainText(text);
  const outside = outsideBrackets(plain);
  if (separators.some((mark) => outside.includes(mark))) return splitAt(plain, separators);
  const mayPart = (mark: string): boolean => !inside.includes(mark) && (mark !== ',' || separators.length === 0);
  const unseen = MARKS.find((mark) => mayPart(mark) && outside.trim().includes(mark));
  return unseen ? splitAt(plain, [unseen]) : [plain];
}

/** The distinct items of a list, normalised as categories, in the order written. */
export function readList(cell: Cell, spelling: ListSpelling): string[] {
  const text = cellText(cell);
  const literal = readArrayLiteral(text) ?? (typeof cell === 'string' ? undefined : [text]);
  if (literal) return distinct(literal.map(normaliseCategory));
  const parts = splitList(text, spelling);
  return distinct((spelling.joints?.length ? joined(parts, spelling.joints) : parts).map(normaliseCategory));
}

function joined(parts: string[], joints: number[]): string[] {
  const normal = parts.map(normaliseCategory);
  const items = [parts[0]];
  for (let index = 1; index < parts.length; index++) {
    if (joints.includes(jointOf(normal[index - 1], normal[index]))) items[items.length - 1] += `,${parts[index]}`;
    else items.push(parts[index]);
  }
  return items;
}

/** As `readList`, for many cells. It remembers recent items, so that one met again is neither copied nor normalised. */
export function listReader(spelling: ListSpelling): (cell: Cell) => string[] {
  const separator = spelling.separator ?? spelling.separators?.[0] ?? '|';
  const isScanned = separator.length === 1 && !spelling.joints?.length && !spelling.inside?.includes(separator);
  if (!isScanned || (spelling.separators ?? []).some((mark) => !MARKS.includes(mark))) {
    return (cell) => readList(cell, spelling);
  }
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
    if (typeof cell !== 'string') return readList(cell, spelling);
    const literal = readArrayLiteral(cell);
    if (literal) return distinct(literal.map(normaliseCategory));
    const items: string[] = [];
    for (let at = 0, start = 0, hash = 0; at <= cell.length; at++) {
      const unit = at < cell.length ? cell.charCodeAt(at) : mark;
      if (unit === mark) {
        items.push(itemOf(cell, start, at, hash & (REMEMBERED_ITEMS - 1)));
        start = at + 1;
        hash = 0;
      } else if (OF_NOTE[unit]) return readList(cell, spelling);
      else hash = (Math.imul(hash, 31) + unit) | 0;
    }
    return distinct(items);
  };
}

export function distinct(items: string[]): string[] {
  if (items.length > LONGEST_SCANNED) return [...new Set(items)].filter((item) => item !== '');
  for (let index = 0; index < items.length; index++) {
    if (items[index] === '' || items.indexOf(items[index]) < index) items.splice(index--, 1);
  }
  return items;
}
