import type { Cell } from '../core/cell.js';
import type { Column } from '../core/column.js';

/** The filled cells of a column, each with the number of rows that hold it. Its order means nothing. */
export type Tally = ReadonlyArray<readonly [cell: Cell, count: number]>;

export function tallyOf(column: Column, rows: Iterable<number>, isBlank: (cell: Cell) => boolean): Tally {
  const counts = column.counts(rows);
  const tally: [Cell, number][] = [];
  for (let code = 1; code < counts.length; code++) {
    if (counts[code] > 0 && !isBlank(column.values[code])) tally.push([column.values[code], counts[code]]);
  }
  return tally;
}

/** Some cells of a column that read one way: how many rows, and one to quote, whatever order they come in. */
export class Evidence {
  rows = 0;
  example = '';

  add(text: string, count: number): void {
    if (this.rows === 0 || text < this.example) this.example = text;
    this.rows += count;
  }
}

const LONGEST_EXAMPLE = 60;

/** A cell as a message shows it. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}…` : text);
}

/** A tally, with the column's name for messages and for what a header tells. */
export interface NamedTally {
  readonly tally: Tally;
  readonly name: string;
}
