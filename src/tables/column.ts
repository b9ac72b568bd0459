import type { Cell } from './cell.js';

/** A column that holds each distinct cell once, so that parsing and inference cost by the distinct value. */
export class Column {
  /** The distinct cells, by code. Code 0 is the empty cell. */
  readonly values: Cell[] = [''];
  /** Each row's code. Rows past its end are empty: read it through `codeAt`. */
  private codes = new Int32Array(16);
  private readonly textCodes = new Map<string, number>([['', 0]]);
  private readonly jsonCodes = new Map<string, number>();

  codeAt(row: number): number {
    return row < this.codes.length ? this.codes[row] : 0;
  }

  get(row: number): Cell {
    return this.values[this.codeAt(row)];
  }

  set(row: number, cell: Cell): void {
    if (row >= this.codes.length) {
      if (cell === '') return;
      const grown = new Int32Array(2 * row);
      grown.set(this.codes);
      this.codes = grown;
    }
    this.codes[row] = this.codeOf(cell);
  }

  /** How many of the given rows hold each code. */
  counts(rows: Iterable<number>): Int32Array {
    const counts = new Int32Array(this.values.length);
    for (const row of rows) counts[this.codeAt(row)]++;
    return counts;
  }

  private codeOf(cell: Cell): number {
    const isText = typeof cell === 'string';
    const known = isText ? this.textCodes : this.jsonCodes;
    const text = isText ? cell : cell.json;
    let code = known.get(text);
    if (code === undefined) {
      code = this.values.push(cell) - 1;
      known.set(text, code);
    }
    return code;
  }
}
