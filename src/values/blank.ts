import { type Cell, cellNumbers, cellText } from '../core/cell.js';
import { plainText } from './plain-text.js';

/** A cell that starts with anything else, past ASCII, shows something. */
const MAY_SHOW_NOTHING = /^[\s\p{Default_Ignorable_Code_Point}]/u;

/** A cell is blank if it shows nothing, or is one of the `missing` spellings in any letter case. */
export function blankTest(missing: readonly string[], { naIsValue = false } = {}): (cell: Cell) => boolean {
  const tidy = (text: string): string => plainText(text).trim().toLowerCase();
  const spellings = new Set(missing.map(tidy));
  if (naIsValue) spellings.delete('na');
  const longest = [...spellings].reduce((length, spelling) => Math.max(length, spelling.length), 0);
  const initials = new Uint8Array(0x80);
  for (const spelling of [...spellings, '&nbsp;', '=""'])
    initials[spelling.charCodeAt(0)] = initials[spelling.toUpperCase().charCodeAt(0)] = 1;
  return (cell) => {
    if (cellNumbers(cell)) return false;
    const typed = cellText(cell);
    if (typed === '') return true;
    const first = typed.charCodeAt(0);
    if (isVisibleAscii(first) && !initials[first]) return false;
    if (typed.trimEnd().length > longest + '&nbsp;'.length && !MAY_SHOW_NOTHING.test(typed)) return false;
    const text = tidy(typed);
    return text === '' || spellings.has(text);
  };
}

export function isVisibleAscii(unit: number): boolean {
  return unit > 0x20 && unit < 0x7f;
}
