import { LIMITS } from '../limits.js';

const TAB = 0x09;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const QUOTE = 0x22;
/** Room for the limit on columns, and for the empty ones that a spreadsheet pads its rows with. */
const MAX_CELLS = 16 * LIMITS.columns;

export class CsvFault extends Error {
  constructor(
    readonly kind: 'unclosed quote' | 'text after quote' | 'too many cells',
    readonly line: number,
  ) {
    super(kind);
  }
}

/** Splits text into records, and those into cells, without copying. It never guesses where a broken quote ends. */
export class CsvTokenizer {
  text = '';
  /** The current record's cells are `text` from `starts[i]` up to `ends[i]`, for i below `width`. */
  readonly starts = new Int32Array(MAX_CELLS);
  readonly ends = new Int32Array(MAX_CELLS);
  width = 0;
  /** Whether no cell of the record holds a doubled quote or a line end, so that its slices are its values. */
  isPlain = true;
  /** The line on which the current record starts, and that on which the next does. */
  line = 0;
  nextLine = 1;
  private readonly quoted = new Uint8Array(MAX_CELLS);
  private readonly separator: number;
  private at = 0;
  private isLast = false;
  private linesInside = 0;

  constructor(separator: string) {
    this.separator = separator.charCodeAt(0);
  }

  /** The length of the text that is not yet part of a whole record. */
  get unread(): number {
    return this.text.length - this.at;
  }

  feed(text: string, isLast: boolean): void {
    // Joining gives a flat string, which is quicker to scan than one made by `+`.
    this.text = this.unread === 0 ? text : [this.text.slice(this.at), text].join('');
    this.at = 0;
    this.isLast = isLast;
  }

  /** Moves to the next record. False if the text fed so far holds no further whole one. */
  next(): boolean {
    const { text, separator, starts, ends, quoted } = this;
    const { length } = text;
    let at = this.at;
    if (at === length) return false;
    this.isPlain = true;
    this.linesInside = 0;
    for (let cell = 0; cell < MAX_CELLS; cell++, at++) {
      const start = at;
      while (at < length && text.charCodeAt(at) === SPACE) at++;
      const afterQuotes = at < length && text.charCodeAt(at) === QUOTE ? this.readQuoted(cell, at + 1) : 0;
      if (afterQuotes < 0) return false;
      if (afterQuotes > 0) at = afterQuotes;
      else {
        for (; at < length; at++) {
          const code = text.charCodeAt(at);
          if (code === separator || (code <= CR && (code === LF || code === CR))) break;
        }
        starts[cell] = start;
        ends[cell] = at;
        quoted[cell] = 0;
      }
      if (at === length || text.charCodeAt(at) !== separator) return this.endRecord(cell + 1, at);
    }
    throw new CsvFault('too many cells', this.nextLine);
  }

  cell(index: number): string {
    const slice = this.text.slice(this.starts[index], this.ends[index]);
    return this.isPlain || !this.quoted[index] ? slice : slice.replaceAll('""', '"').replace(/\r\n?/g, '\n');
  }

  cells(): string[] {
    return Array.from({ length: this.width }, (_, index) => this.cell(index));
  }

  private endRecord(width: number, at: number): boolean {
    const { text } = this;
    const mayGoOn = at === text.length || (at === text.length - 1 && text.charCodeAt(at) === CR);
    if (mayGoOn && !this.isLast) return false;
    this.at = mayGoOn ? text.length : at + (text.charCodeAt(at) === CR && text.charCodeAt(at + 1) === LF ? 2 : 1);
    this.width = width;
    this.line = this.nextLine;
    this.nextLine += 1 + this.linesInside;
    return true;
  }

  /** Returns where the cell ends; -1 if it needs more text; 0 if its quotes turn out to be plain characters. */
  private readQuoted(cell: number, start: number): number {
    const { text, separator } = this;
    let lines = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > QUOTE || code === SPACE) continue;
      if (code === QUOTE && text.charCodeAt(end + 1) !== QUOTE) break;
      if (code === QUOTE) end++;
      else if (code === CR || (code === LF && text.charCodeAt(end - 1) !== CR)) lines++;
      this.isPlain = false;
    }
    if (end >= text.length) {
      if (this.isLast) throw new CsvFault('unclosed quote', this.nextLine + this.linesInside);
      return -1;
    }
    let after = end + 1;
    while (after < text.length && text.charCodeAt(after) === SPACE) after++;
    const next = after < text.length ? text.charCodeAt(after) : LF;
    if (next !== separator && next !== LF && next !== CR) {
      // Tab-separated files are often written with no quoting at all.
      if (separator === TAB && lines === 0) return 0;
      throw new CsvFault('text after quote', this.nextLine + this.linesInside);
    }
    this.starts[cell] = start;
    this.ends[cell] = end;
    this.quoted[cell] = 1;
    this.linesInside += lines;
    return after;
  }
}
