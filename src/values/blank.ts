import { type Cell, cellText } from '../tables/cell.js';

/** A cell is blank if it is empty, only spaces, or one of the `missing` spellings in any letter case. */
export function blankTest(missing: readonly string[]): (cell: Cell) => boolean {
  const spellings = new Set(missing.map((spelling) => spelling.trim().toLowerCase()));
  const longest = [...spellings].reduce((length, spelling) => Math.max(length, spelling.length), 0);
  return (cell) => {
    const text = cellText(cell).trim();
    return text === '' || (text.length <= longest && spellings.has(text.toLowerCase()));
  };
}
