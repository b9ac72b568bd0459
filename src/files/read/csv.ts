import { InputError } from '../../core/errors.js';
import { LIMITS } from '../../core/limits.js';
import type { OnNote } from '../../core/notes.js';
import { type CsvLayout, findLayout } from './csv-layout.js';
import { CsvFault, CsvTokenizer } from './csv-tokenizer.js';
import type { TextPiece } from './decode-text.js';
import { HeaderRow } from './header-row.js';
import { rowTooLarge, tooManyColumns } from '../../core/limit-errors.js';
import { mendText, needsMending } from '../../core/mend-text.js';
import type { TableBuilder } from './table-builder.js';

/** Fills a table from CSV or TSV text, piece by piece. */
export class CsvReader {
  private readonly layout: CsvLayout;
  private readonly record: CsvTokenizer;
  private header: HeaderRow | undefined;
  private headerWidth = 0;
  /** That of the first row, which may differ from the header's by separators at the end of either. */
  private rowWidth = 0;

  constructor(
    private readonly table: TableBuilder,
    first: TextPiece,
    private readonly onNote: OnNote,
  ) {
    this.layout = findLayout(first.text, first.isLast);
    this.record = new CsvTokenizer(this.layout.separator);
  }

  read({ text, isLast }: TextPiece): void {
    const { record, table } = this;
    record.feed(text, isLast);
    const isClean = !needsMending(record.text);
    try {
      while (record.next()) {
        if (this.isBlankFrom(0)) continue;
        if (this.header) this.addRow(this.header, isClean);
        else if (record.line >= this.layout.headerLine) this.takeHeader();
      }
    } catch (error) {
      throw error instanceof CsvFault ? this.explain(error) : error;
    }
    // Doubled quotes can make a row twice as long as its values.
    if (record.unread > 3 * LIMITS.nodeBytes) throw rowTooLarge(`${table.name}: the row on line ${record.nextLine}`);
  }

  private takeHeader(): void {
    const { record, layout, table } = this;
    if (record.ends[record.width - 1] - record.starts[0] > LIMITS.nodeBytes)
      throw rowTooLarge(`${table.name}: the row on line ${record.line}`);
    this.header = new HeaderRow(table, record.cells(), this.onNote);
    this.headerWidth = record.width;
    if (layout.title !== undefined) this.header.noteTitle(layout.title, record.line);
  }

  private addRow(header: HeaderRow, isClean: boolean): void {
    const { record, table } = this;
    const { starts, ends, width } = record;
    const named = header.names.length;
    if (width !== named || this.rowWidth !== named) this.checkWidth(named);
    if (this.mayBeHeader(header) && header.isRepeatedBy((position) => record.cell(position))) return;

    const { columns } = header;
    const sliced = isClean && record.isPlain ? named : 0;
    for (let i = 0; i < sliced; i++) columns[i].setSlice(table.size, record, i);
    for (let i = sliced; i < width; i++) {
      const typed = record.cell(i);
      if (i >= named && typed.trim() === '') continue;
      const cell = isClean ? typed : mendText(typed);
      table.set(header.columnAt(i), cell, cell !== typed);
    }
    table.endRow(record.line, ends[width - 1] - starts[0]);
  }

  private mayBeHeader({ names }: HeaderRow): boolean {
    const { starts, ends } = this.record;
    for (let i = 0; i < names.length; i++) if (ends[i] - starts[i] < names[i].length) return false;
    return true;
  }

  private checkWidth(named: number): void {
    const { width, line } = this.record;
    this.rowWidth ||= width;
    if (width === this.headerWidth) return;
    if (width === this.rowWidth && width >= named && this.isBlankFrom(this.headerWidth)) return;
    const cells = `${width} ${width === 1 ? 'cell' : 'cells'}`;
    const start = JSON.stringify(this.record.cells().join(this.layout.separator).slice(0, 40));
    throw new InputError({
      code: 'ragged-row',
      problem: `${this.table.name}: line ${line} has ${cells}, but the header has ${this.headerWidth}. It starts ${start}.`,
      fix:
        width > this.headerWidth
          ? `Put double quotes around each value that holds ${JSON.stringify(this.layout.separator)}.`
          : 'Give it a cell for each column, or delete it if it is no row. A value that spans lines needs double quotes.',
    });
  }

  private isBlankFrom(position: number): boolean {
    const { text, units, starts, ends, width } = this.record;
    for (let i = position; i < width; i++) {
      if (starts[i] === ends[i]) continue;
      const first = units[starts[i]];
      if ((first > 0x20 && first < 0x7f) || text.slice(starts[i], ends[i]).trim() !== '') return false;
    }
    return true;
  }

  private explain({ kind, line }: CsvFault): InputError {
    if (kind === 'too many cells') return tooManyColumns(`${this.table.name}: line ${line}`);
    const fault = kind === 'unclosed quote' ? 'is never closed' : 'is followed by more text where it closes';
    return new InputError({
      code: 'bad-quote',
      problem: `${this.table.name}: a quote that opens on line ${line} ${fault}.`,
      fix: 'Put double quotes around the whole value, and write each quote inside it twice: "a ""quoted"" word".',
    });
  }
}
