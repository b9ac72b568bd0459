// A grid is a CSV file or a sheet: rows of cells by position. Its first rows may be titles, a header of one or more rows,
// and units; some of its later rows may be totals. What is left is the table.
import { type Cell, cellText } from '../../../core/cell.js';
import { Column } from '../../../core/column.js';
import { rowTooLarge } from '../../../core/limit-errors.js';
import { LIMITS } from '../../../core/limits.js';
import { inSlices } from '../../../core/long-work/steps.js';
import { mendText } from '../../../core/mend-text.js';
import type { OnNote } from '../../../core/notes.js';
import type { Table } from '../../../core/table.js';
import { TableBuilder, type TableContent } from '../table-builder.js';
import { SAMPLE_ROWS } from './find-header.js';
import { type Heading, readHeading } from './heading.js';
import { dropSummaryRows } from './summary-rows.js';

export interface GridRow {
  line: number;
  /** Past `line`, if a cell spans lines. */
  lastLine: number;
  cells: Cell[];
}

export interface GridOptions extends TableContent {
  header?: boolean;
  onNote: OnNote;
  signal?: AbortSignal;
}

/** What a text file adds. A sheet has neither. */
export interface TextLayout {
  headerLine: number;
  checkRow(row: GridRow, header: GridRow): void;
}

/** How exports keep a spreadsheet from dropping the zeros of a code. */
const WRAPPED_CODE = /^="([^"]*)"$/;

/** Turns the filled rows of a grid into a table. The first few wait until the heading among them is known. */
export class Grid {
  readonly table: TableBuilder;
  /** By position. Those past the last name are added when a row first fills them. */
  private readonly columns: Column[] = [];
  private waiting: GridRow[] = [];
  private heading: Heading | undefined;

  constructor(
    name: string,
    private readonly options: GridOptions,
    private readonly layout?: TextLayout,
  ) {
    this.table = new TableBuilder(name, options.holdsLists);
  }

  add(row: GridRow): void {
    if (this.heading) return this.append(row, this.heading);
    if (lengthOf(row.cells) > LIMITS.nodeBytes) throw rowTooLarge(`${this.table.name}: the row on line ${row.line}`);
    if (this.waiting.push(row) === SAMPLE_ROWS) this.flush();
  }

  /** Puts every row so far in the table. */
  flush(): void {
    const { waiting, table, options } = this;
    if (waiting.length === 0) return;
    this.waiting = [];
    const heading = (this.heading = readHeading(table.name, waiting, options, this.layout?.headerLine));
    for (const name of heading.names) this.addColumn(name);
    for (const row of waiting.slice(heading.end)) this.append(row, heading);
  }

  /** The column at a position in the grid, if it has one. */
  columnAt(position: number): Column | undefined {
    return this.columns[position - (this.heading?.margin ?? 0)];
  }

  async finish(): Promise<Table> {
    this.flush();
    const { table, heading, options } = this;
    if (heading?.tidy) await inSlices(heading.tidy(table), options.signal);
    if (!options.holdsLists && !options.holdsPairs)
      await inSlices(dropSummaryRows(table, options.onNote), options.signal);
    return table;
  }

  private append(row: GridRow, { margin, first, isRepeated }: Heading): void {
    const { table, columns } = this;
    const { cells } = row;
    this.layout?.checkRow(row, first);
    if (isRepeated(cells)) return;
    for (let position = 0; position < cells.length; position++) {
      const typed = cells[position];
      if (typed === '') continue;
      while (position - margin >= columns.length) this.addColumn('');
      const column = position < margin ? table.columnFor('') : columns[position - margin];
      const cell = typeof typed === 'string' ? mendText(typed) : typed;
      table.set(
        column,
        typeof cell === 'string' && cell[0] === '=' ? cell.replace(WRAPPED_CODE, '$1') : cell,
        cell !== typed,
      );
    }
    table.endRow(row.line, lengthOf(cells));
  }

  private addColumn(header: string): void {
    const column = new Column();
    const name = this.table.addColumn(header, column);
    this.columns.push(column);
    this.table.noteRenamed(header, name, this.options.onNote);
  }
}

function lengthOf(cells: readonly Cell[]): number {
  let length = 0;
  for (const cell of cells) length += cellText(cell).length;
  return length;
}
