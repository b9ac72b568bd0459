import { LIMITS } from '../../core/limits.js';
import { type Cell, cellText } from '../../core/cell.js';
import { Column } from '../../core/column.js';
import { rowTooLarge, tooManyColumns, tooManyListRows, tooManyRows } from '../../core/limit-errors.js';
import { mendText } from '../../core/mend-text.js';
import type { Steps } from '../../core/long-work/steps.js';
import type { OnNote } from '../../core/notes.js';
import type { Table } from '../../core/table.js';

/** What the rows are, if they are not nodes. Then none is taken for totals or units, and no header is unclear. */
export interface TableContent {
  /** A text file of lists may have many more rows. */
  holdsLists?: boolean;
  holdsPairs?: boolean;
}

/** A Table being filled, row by row, within the limits. */
export class TableBuilder implements Table {
  readonly columns = new Map<string, Column>();
  readonly unnamed = new Set<string>();
  size = 0;
  private lines = new Int32Array(16);
  private readonly mendedRows = new Map<Column | undefined, number>();
  private readonly columnsByKey = new Map<string, Column>();

  constructor(
    readonly name: string,
    private readonly holdsLists = false,
  ) {}

  lineOf(row: number): number {
    return this.lines[row];
  }

  firstMendedRow(column: string): number | undefined {
    return this.mendedRows.get(this.columns.get(column));
  }

  /** Adds a column under a name of its own: a blank or repeated header gets a made-up one. Returns that name. */
  addColumn(header: string, column = new Column()): string {
    if (this.columns.size === LIMITS.columns) throw tooManyColumns(this.name);
    const typed = mendText(header).trim();
    const wanted = typed || `(column ${this.columns.size + 1})`;
    let name = wanted;
    for (let copy = 2; this.columns.has(name); copy++) name = `${wanted} (${copy})`;
    this.columns.set(name, column);
    if (typed === '') this.unnamed.add(name);
    return name;
  }

  /** Warns if the column that was just added got another name than its header, since that was taken. */
  noteRenamed(header: string, name: string, onNote: OnNote): void {
    if (header.trim() === '' || name === mendText(header).trim()) return;
    const message = `${this.name}: more than one column is called "${header}"; column ${this.columns.size} is read as "${name}".`;
    onNote({ level: 'warning', code: 'repeated-header', message });
  }

  /** Puts one column where the first of several stood. */
  replaceColumns(names: string[], header: string, column: Column): void {
    const before = [...this.columns];
    for (const name of names) this.columns.delete(name);
    const added = this.addColumn(header, column);
    this.columns.clear();
    for (const [name, old] of before) {
      if (name === names[0]) this.columns.set(added, column);
      else if (!names.includes(name)) this.columns.set(name, old);
    }
  }

  /** Columns are made anew, since they must hold no value that no row has. */
  *dropRows(dropped: ReadonlySet<number>): Steps {
    for (const [name, old] of this.columns) {
      const column = new Column();
      for (let row = 0, kept = 0; row < this.size; row++) {
        if (dropped.has(row)) continue;
        if (this.mendedRows.get(old) === row) this.mendedRows.set(column, kept);
        column.set(kept++, old.get(row));
        if (row % 2048 === 0) yield;
      }
      this.columns.set(name, column);
    }
    this.lines = this.lines.filter((_, row) => !dropped.has(row));
    this.size -= dropped.size;
  }

  /** The column for a key of an object, made when the key is first met. */
  columnFor(key: string): Column {
    let column = this.columnsByKey.get(key);
    if (column) return column;
    if (this.columnsByKey.size > 4 * LIMITS.columns) throw tooManyColumns(this.name);
    column = this.columns.get(key.trim());
    if (!column) this.addColumn(key, (column = new Column()));
    this.columnsByKey.set(key, column);
    return column;
  }

  /** Sets a cell of the open row. */
  set(column: Column, cell: Cell, wasMended: boolean): void {
    if (wasMended && !this.mendedRows.has(column)) this.mendedRows.set(column, this.size);
    column.set(this.size, cell);
  }

  /** Closes the open row. `length` is the sum of its cells' lengths, or more. */
  endRow(line: number, length: number): void {
    // A UTF-16 unit is at most three bytes, so most rows need no measuring.
    if (length * 3 > LIMITS.nodeBytes && this.openRowBytes() > LIMITS.nodeBytes)
      throw rowTooLarge(`${this.name}: the row on line ${line}`);
    if (this.size === LIMITS.nodesPerGroup && !this.holdsLists) throw tooManyRows(this.name);
    if (this.size === LIMITS.listRows) throw tooManyListRows(this.name);
    if (this.size === this.lines.length) {
      const grown = new Int32Array(2 * this.size);
      grown.set(this.lines);
      this.lines = grown;
    }
    this.lines[this.size++] = line;
  }

  private openRowBytes(): number {
    let bytes = 0;
    for (const column of this.columns.values()) bytes += Buffer.byteLength(cellText(column.get(this.size)));
    return bytes;
  }
}
