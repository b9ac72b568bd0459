import { randomUUID } from 'node:crypto';
import { type CsvError, Parser } from 'csv-parse';
import { InputError } from '../../../core/errors.js';
import { rowTooLarge, tooManyColumns } from '../../../core/limit-errors.js';
import { LIMITS } from '../../../core/limits.js';

/** Room for the limit on columns, and for the empty ones that a spreadsheet pads its rows with. */
const MAX_CELLS = 16 * LIMITS.columns;

/** The numbers of an embedding. The parser takes ten times as long over them as this does. */
const LONG_RUN = /(?<![-+.,\deE ])[-+.,\deE ]{256,}/g;
/** More than the parser holds back while it waits for the next byte. */
const LOOKAHEAD_BYTES = 32;
/** No file holds it. */
const MARK = randomUUID();

export interface CsvRecord {
  line: number;
  lastLine: number;
  cells: string[];
  /** As it stands in the file, if that was asked for. */
  raw?: string;
}

/** Splits text into records that know their lines. It never guesses where a broken quote ends. */
export class CsvRecords extends Parser {
  private records: CsvRecord[] = [];
  private lastLine = 0;
  private emptyLines = 0;
  /** Runs of the open record that the parser was given a `MARK` for. */
  private held: string[] = [];
  private heldLength = 0;
  private hasLongRecords = false;

  constructor(
    private readonly name: string,
    private readonly separator: string,
    keepsRaw = false,
  ) {
    super({
      delimiter: separator,
      record_delimiter: '\n',
      relax_column_count: true,
      skip_empty_lines: true,
      // With `trim`, a quote inside a bare cell is text, and text after a closing quote is still an error.
      relax_quotes: true,
      trim: separator !== '\t',
      raw: keepsRaw || separator === '\t',
      max_record_size: LIMITS.nodeBytes,
      ignore_last_delimiters: MAX_CELLS,
    });
    // Each failure also reaches the callback of its write.
    this.on('error', () => {});
  }

  /** The records that this text completes, and then the fault that stopped them, if any. */
  async split(text: Buffer | string, isLast: boolean): Promise<{ records: CsvRecord[]; fault?: InputError }> {
    const error = await (this.hasLongRecords
      ? this.parseAroundRuns(Buffer.from(text), isLast)
      : this.feed(text, isLast));
    const { records } = this;
    this.hasLongRecords = 256 * records.length < text.length;
    this.records = [];
    const broken = records.findIndex((record) => this.faultOf(record));
    if (broken !== -1) return { records: records.slice(0, broken), fault: this.faultOf(records[broken]) };
    return { records, fault: error ? this.explain(error as CsvError) : undefined };
  }

  private feed(text: Buffer | string, isLast = false): Promise<Error | null | undefined> {
    return new Promise((done) => (isLast ? this.end(text, done as () => void) : this.write(text, done)));
  }

  /** Within quotes, or in TSV, a run of numbers cannot end a cell, so the parser need not see it. */
  private async parseAroundRuns(bytes: Buffer, isLast: boolean): Promise<Error | null | undefined> {
    let from = 0;
    for (const { 0: run, index } of bytes.toString('latin1').matchAll(LONG_RUN)) {
      let error = await this.feed(bytes.subarray(from, (from = index + LOOKAHEAD_BYTES)));
      const isInert = this.separator === '\t' || (this as { state?: { quoting?: boolean } }).state?.quoting === true;
      // Past the limit, the parser is left to refuse the row.
      if (!error && isInert && this.heldLength < LIMITS.nodeBytes) {
        this.held.push(run.slice(LOOKAHEAD_BYTES));
        this.heldLength += run.length;
        from = index + run.length;
        error = await this.feed(MARK);
      }
      if (error) return error;
    }
    return this.feed(bytes.subarray(from), isLast);
  }

  private withRuns(texts: string[]): string[] {
    let next = 0;
    return texts.map((text) => text.replaceAll(MARK, () => this.held[next++]));
  }

  /** The parser calls this as each record ends, which is when it knows the line. */
  override push(parsed: string[] | { record: string[]; raw: string } | null): boolean {
    if (parsed === null) return super.push(null);
    let [cells, raw] = Array.isArray(parsed) ? [parsed] : [parsed.record, parsed.raw];
    if (this.held.length > 0) {
      [cells, raw] = [this.withRuns(cells), raw && this.withRuns([raw])[0]];
      [this.held, this.heldLength] = [[], 0];
    }
    this.records.push({ line: this.openLine, lastLine: this.info.lines, cells, raw });
    this.lastLine = this.info.lines;
    this.emptyLines = this.info.empty_lines;
    // Otherwise it builds an Error for every record that is not as wide as the first, which may be a title.
    (this.info as { records: number }).records = 0;
    return true;
  }

  private get openLine(): number {
    return this.lastLine + 1 + this.info.empty_lines - this.emptyLines;
  }

  private faultOf({ line, cells, raw }: CsvRecord): InputError | undefined {
    if (cells.length >= MAX_CELLS) return tooManyColumns(`${this.name}: line ${line}`);
    if (this.separator !== '\t') return undefined;
    // TSV is often written with no quoting, so `"Hi" she said` is text. But such a quote may not swallow other cells.
    const swallows = (cell: string): boolean =>
      cell.startsWith('"') && /[\t\n]/.test(cell) && !raw!.includes(`"${cell.replaceAll('"', '""')}"`);
    return cells.some(swallows) ? this.badQuote(line, 'is followed by more text where it closes') : undefined;
  }

  private explain({ code, index }: CsvError): InputError {
    const line = this.openLine;
    if (code === 'CSV_QUOTE_NOT_CLOSED') return this.badQuote(line, 'is never closed');
    if (code !== 'CSV_MAX_RECORD_SIZE') return this.badQuote(line, 'is followed by more text where it closes');
    if (index === MAX_CELLS - 1) return tooManyColumns(`${this.name}: line ${line}`);
    return rowTooLarge(`${this.name}: the row on line ${line}`);
  }

  private badQuote(line: number, fault: string): InputError {
    return new InputError({
      code: 'bad-quote',
      problem: `${this.name}: a quote in the row that starts on line ${line} ${fault}.`,
      fix: 'Put double quotes around the whole value, and write each quote inside it twice: "a ""quoted"" word".',
    });
  }
}
