import { type Cell, cellText } from '../core/cell.js';

/** A cell is blank if it is empty, only spaces, or one of the `missing` spellings in any letter case. */
export function blankTest(missing: readonly string[]): (cell: Cell) => boolean {
  const spellings = new Set(missing.map((spelling) => spelling.trim().toLowerCase()));
  const longest = [...spellings].reduce((length, spelling) => Math.max(length, spelling.length), 0);
  const initials = new Uint8Array(0x80);
  for (const spelling of spellings)
    initials[spelling.charCodeAt(0)] = initials[spelling.toUpperCase().charCodeAt(0)] = 1;
  return (cell) => {
    const typed = cellText(cell);
    const first = typed.charCodeAt(0);
    if (isVisibleAscii(first) && !initials[first]) return false;
    const text = typed.trim();
    return text === '' || (text.length <= longest && spellings.has(text.toLowerCase()));
  };
}

export function isVisibleAscii(unit: number): boolean {
  return unit > 0x20 && unit < 0x7f;
}
