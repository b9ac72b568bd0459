import { type Cell, cellNumbers, cellText } from '../core/cell.js';
import { type Column, hashNumbers } from '../core/column.js';
import type { Table } from '../core/table.js';
import { hashText, mixHash } from './cell-hash.js';
import { isRowNumbering } from './row-numbers.js';

/** Tells whether rows of a table repeat each other, row numbers aside. */
export class RowComparer {
  private readonly columns: [name: string, column: Column][];

  constructor(table: Table) {
    const rows = everyRow(table);
    const telling = [...table.columns].filter(([name, column]) => !isRowNumbering(name, column, rows));
    this.columns = telling.length > 0 ? telling : [...table.columns];
  }

  /** The columns in which two rows differ by more than stray spaces. */
  differences(a: number, b: number): string[] {
    return this.columns.filter(([, column]) => differs(column, a, b)).map(([name]) => name);
  }

  areSame(a: number, b: number): boolean {
    return !this.columns.some(([, column]) => differs(column, a, b));
  }

  /** The rows that repeat no earlier one. */
  distinct(rows: Int32Array): Int32Array {
    const hashes = new Int32Array(rows.length);
    for (const [, column] of this.columns) {
      const cellHashes = Int32Array.from(column.values, hashOfCell);
      for (let at = 0; at < rows.length; at++) hashes[at] = mixHash(hashes[at], cellHashes[column.codeAt(rows[at])]);
    }

    const mask = 2 ** Math.ceil(Math.log2(2 * rows.length + 2)) - 1;
    const slots = new Int32Array(mask + 1).fill(-1);
    return rows.filter((row, at) => {
      let slot = hashes[at] & mask;
      for (; slots[slot] >= 0; slot = (slot + 1) & mask) {
        if (hashes[slots[slot]] === hashes[at] && this.areSame(rows[slots[slot]], row)) return false;
      }
      slots[slot] = at;
      return true;
    });
  }
}

function differs(column: Column, a: number, b: number): boolean {
  return column.codeAt(a) !== column.codeAt(b) && cellText(column.get(a)).trim() !== cellText(column.get(b)).trim();
}

function hashOfCell(cell: Cell): number {
  const numbers = cellNumbers(cell);
  return numbers ? hashNumbers(numbers, 1) : hashText(cellText(cell).trim());
}

export function everyRow(table: Table): Int32Array {
  const rows = new Int32Array(table.size);
  for (let row = 0; row < rows.length; row++) rows[row] = row;
  return rows;
}
