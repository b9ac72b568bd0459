import { type CsvError, Parser } from 'csv-parse';
import { InputError } from '../../../core/errors.js';
import { rowTooLarge, tooManyColumns } from '../../../core/limit-errors.js';
import { LIMITS } from '../../../core/limits.js';

/** Room for the limit on columns, and for the empty ones that a spreadsheet pads its rows with. */
const MAX_CELLS = 16 * LIMITS.columns;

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
    const error = await new Promise<Error | null | undefined>((done) =>
      isLast ? this.end(text, done as () => void) : this.write(text, done),
    );
    const { records } = this;
    this.records = [];
    const broken = records.findIndex((record) => this.faultOf(record));
    if (broken !== -1) return { records: records.slice(0, broken), fault: this.faultOf(records[broken]) };
    return { records, fault: error ? this.explain(error as CsvError) : undefined };
  }

  /** The parser calls this as each record ends, which is when it knows the line. */
  override push(parsed: string[] | { record: string[]; raw: string } | null): boolean {
    if (parsed === null) return super.push(null);
    const [cells, raw] = Array.isArray(parsed) ? [parsed] : [parsed.record, parsed.raw];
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
