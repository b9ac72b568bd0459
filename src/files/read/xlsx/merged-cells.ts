import { cellText } from '../../../core/cell.js';
import { checkUnpackedSize } from '../../../core/limit-errors.js';
import { LIMITS } from '../../../core/limits.js';
import type { Steps } from '../../../core/long-work/steps.js';
import type { Table } from '../../../core/table.js';
import type { Grid } from '../grid/grid.js';
import { summaryLabel } from '../grid/summary-words.js';

/** What a cell takes in memory, however short its text. */
const BYTES_A_CELL = 8;

/** A merged range is saved with its value in its first cell alone. Its author sees that value in all of them. */
export function* fillMergedCells(grid: Grid, ranges: string[]): Steps {
  const { table } = grid;
  let filledBytes = 0;
  for (const range of ranges) {
    const [from, to = from] = range
      .split(':')
      .map((address) => ({ position: positionOf(address), line: Number(address.replace(/\D/g, '')) }));
    const top = firstRowFrom(table, from.line);
    const cell =
      top < table.size && table.lineOf(top) === from.line ? (grid.columnAt(from.position)?.get(top) ?? '') : '';
    const width = Math.min(to.position, LIMITS.columns) - from.position + 1;
    // A remark across the whole table is no value of its columns, and nor is the label of a total.
    const isRemark = width > 1 && (width >= table.columns.size || summaryLabel(cellText(cell)) !== undefined);
    const bottom = cell === '' || isRemark ? top : firstRowFrom(table, to.line + 1);
    for (let row = top; row < bottom; row++) {
      checkUnpackedSize(table.name, 0, (filledBytes += width * (BYTES_A_CELL + cellText(cell).length)));
      for (let i = 0; i < width; i++) grid.columnAt(from.position + i)?.set(row, cell);
      yield;
    }
    yield;
  }
}

/** 0 for A1, 27 for AB3. */
export function positionOf(address: string): number {
  let position = 0;
  for (let i = 0; address.charCodeAt(i) > 64; i++) position = position * 26 + (address.charCodeAt(i) & 31);
  if (position === 0) throw new Error(`a cell has the address "${address.slice(0, 20)}"`);
  return position - 1;
}

function firstRowFrom(table: Table, line: number): number {
  let [low, high] = [0, table.size];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (table.lineOf(middle) < line) low = middle + 1;
    else high = middle;
  }
  return low;
}
