import { cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import { isUnnamed, wordsOf } from './column-name.js';

const ROW_NUMBER_NAME =
  /^(?:index|idx|level 0|no|nr|(?:row|line|serial|record|sr|sl|s) ?(?:no|num|number|index|names?)|row|line|serial)$/;
/** In fewer rows, ratings or years of service can run from 1 to n by chance. */
const FEWEST_ROWS_WITHOUT_NAME = 20;

/** Whether a column only counts the rows: its numbers all differ, and its name or their unbroken run says so. */
export function isRowNumbering(name: string, column: Column, rows: Int32Array, { isHeaderless = false } = {}): boolean {
  if (column.values.length <= rows.length) return false;
  const isNamedSo = (isUnnamed(name) && !isHeaderless) || name === '#' || ROW_NUMBER_NAME.test(wordsOf(name));
  if (!isNamedSo && rows.length < FEWEST_ROWS_WITHOUT_NAME) return false;

  // Repeated rows that were dropped leave a few gaps.
  const largest = isNamedSo ? Infinity : rows.length * 1.1;
  const seen = new Uint8Array(column.values.length);
  for (const row of rows) {
    const text = cellText(column.get(row));
    if (seen[column.codeAt(row)]++ || !/^\s*\d+(?:\.0?)?\s*$/.test(text) || Number(text) > largest) return false;
  }
  return true;
}
