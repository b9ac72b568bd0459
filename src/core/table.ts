import type { Column } from './column.js';

/** A file, or rows in memory, read whole. It does not know yet which column is the id. */
export interface Table {
  /** What messages call it: a file's name, "standard input", "the left rows". */
  readonly name: string;
  /** By header, in the file's order. Headers are trimmed and distinct. */
  readonly columns: ReadonlyMap<string, Column>;
  /** The made-up headers of columns that had none. */
  readonly unnamed: ReadonlySet<string>;
  readonly size: number;
  /** The line of the file on which a row starts, from 1; in a format without lines, the row's number. */
  lineOf(row: number): number;
  /** The first row whose cell in this column had a NUL or a lone surrogate replaced, which an id may not. */
  firstMendedRow(column: string): number | undefined;
}
