import { LIMITS } from '../../../core/limits.js';
import type { OnNote } from '../../../core/notes.js';
import { type Cell, cellText } from '../../../core/cell.js';
import { findHeader, isFilled, SAMPLE_ROWS } from '../find-header.js';
import { HeaderRow } from '../header-row.js';
import { checkUnpackedSize, rowTooLarge } from '../../../core/limit-errors.js';
import { mendText } from '../../../core/mend-text.js';
import type { TableBuilder } from '../table-builder.js';

interface Row {
  line: number;
  /** By position, with holes. */
  cells: (Cell | undefined)[];
}

/** Turns the filled rows of a sheet into a table. The first few wait until the header among them is known. */
export class SheetRows {
  private waiting: Row[] = [];
  private header: HeaderRow | undefined;
  /** How many empty columns stand left of the table. */
  private margin = 0;
  private totalLength = 0;

  constructor(
    private readonly table: TableBuilder,
    private readonly onNote: OnNote,
  ) {}

  add(row: Row): void {
    const length = row.cells.reduce((sum, cell) => sum + cellText(cell!).length, 0);
    if (length > LIMITS.nodeBytes) throw rowTooLarge(`${this.table.name}: the row on line ${row.line}`);
    // One shared string may fill any number of cells.
    checkUnpackedSize(this.table.name, Infinity, (this.totalLength += length));
    if (this.header) this.append(this.header, row);
    else if (this.waiting.push(row) === SAMPLE_ROWS) this.flush();
  }

  flush(): void {
    const { waiting } = this;
    if (waiting.length === 0) return;
    this.waiting = [];
    const textsOf = ({ cells }: Row): string[] => Array.from(cells, (cell = '') => cellText(cell));
    const marginOf = (rows: Row[]): number => Math.min(...rows.map((row) => textsOf(row).findIndex(isFilled)));

    // findHeader goes by the empty rows too, which a sheet leaves out.
    const spaced = waiting.flatMap((row, i) =>
      i > 0 && row.line > waiting[i - 1].line + 1 ? [undefined, row] : [row],
    );
    const width = Math.max(...waiting.map(({ cells }) => cells.length));
    const indent = marginOf(waiting);
    const padded = spaced.map((row) =>
      Array.from({ length: width - indent }, (_, i) => cellText(row?.cells[indent + i] ?? '')),
    );
    const at = waiting.indexOf(spaced[findHeader(padded)]!);

    this.margin = marginOf(waiting.slice(at));
    this.header = new HeaderRow(this.table, textsOf(waiting[at]).slice(this.margin), this.onNote);
    if (at > 0) this.header.noteTitle(textsOf(waiting[0]).find(isFilled)!, waiting[at].line);
    for (const row of waiting.slice(at + 1)) this.append(this.header, row);
  }

  private append(header: HeaderRow, { line, cells }: Row): void {
    const { table, margin } = this;
    if (header.isRepeatedBy((position) => cellText(cells[margin + position] ?? ''))) return;
    let length = 0;
    cells.forEach((typed, position) => {
      const cell = typeof typed === 'string' ? mendText(typed) : typed!;
      const column = position < margin ? table.columnFor('') : header.columnAt(position - margin);
      table.set(column, cell, cell !== typed);
      length += cellText(cell).length;
    });
    table.endRow(line, length);
  }
}
