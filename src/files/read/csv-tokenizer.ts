import { LIMITS } from '../../core/limits.js';
import { HASH_SEED, nextHash, type SlicedText } from '../../core/column.js';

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
export class CsvTokenizer implements SlicedText {
  text = '';
  /** Scanning these is several times quicker than scanning the string. A line feed follows the last. */
  units = new Uint16Array(0);
  readonly starts = new Int32Array(MAX_CELLS);
  readonly ends = new Int32Array(MAX_CELLS);
  readonly hashes = new Int32Array(MAX_CELLS);
  /** How many cells the current record has. */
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
    this.text = this.text.slice(this.at) + text;
    if (this.units.length <= this.text.length) this.units = new Uint16Array(2 * this.text.length + 1);
    Buffer.from(this.units.buffer).write(this.text, 'utf16le');
    this.units[this.text.length] = LF;
    this.at = 0;
    this.isLast = isLast;
  }

  /** Moves to the next record. False if the text fed so far holds no further whole one. */
  next(): boolean {
    const { units, separator, starts, ends, hashes, quoted } = this;
    const { length } = this.text;
    let at = this.at;
    if (at === length) return false;
    this.isPlain = true;
    this.linesInside = 0;
    for (let cell = 0; cell < MAX_CELLS; cell++, at++) {
      const start = at;
      while (units[at] === SPACE) at++;
      const afterQuotes = units[at] === QUOTE ? this.readQuoted(cell, at + 1) : 0;
      if (afterQuotes < 0) return false;
      if (afterQuotes > 0) at = afterQuotes;
      else {
        let hash = HASH_SEED;
        for (at = start; ; at++) {
          const code = units[at];
          if (code === separator || (code <= CR && (code === LF || code === CR))) break;
          hash = nextHash(hash, code);
        }
        hashes[cell] = hash;
        starts[cell] = start;
        ends[cell] = at;
        quoted[cell] = 0;
      }
      if (units[at] !== separator) return this.endRecord(cell + 1, at);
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
    const { text, units } = this;
    const mayGoOn = at === text.length || (at === text.length - 1 && units[at] === CR);
    if (mayGoOn && !this.isLast) return false;
    this.at = mayGoOn ? text.length : at + (units[at] === CR && units[at + 1] === LF ? 2 : 1);
    this.width = width;
    this.line = this.nextLine;
    this.nextLine += 1 + this.linesInside;
    return true;
  }

  /** Returns where the cell ends; -1 if it needs more text; 0 if its quotes turn out to be plain characters. */
  private readQuoted(cell: number, start: number): number {
    const { text, units, separator } = this;
    let hash = HASH_SEED;
    let lines = 0;
    let end = start;
    for (; end < text.length; end++) {
      const code = units[end];
      if (code === QUOTE && units[end + 1] !== QUOTE) break;
      hash = nextHash(hash, code);
      if (code > QUOTE || code === SPACE) continue;
      if (code === QUOTE) end++;
      else if (code === CR || (code === LF && units[end - 1] !== CR)) lines++;
      this.isPlain = false;
    }
    if (end >= text.length) {
      if (this.isLast) throw new CsvFault('unclosed quote', this.nextLine + this.linesInside);
      return -1;
    }
    let after = end + 1;
    while (units[after] === SPACE) after++;
    const next = units[after];
    if (next !== separator && next !== LF && next !== CR) {
      // Tab-separated files are often written with no quoting at all.
      if (separator === TAB && lines === 0) return 0;
      throw new CsvFault('text after quote', this.nextLine + this.linesInside);
    }
    this.starts[cell] = start;
    this.ends[cell] = end;
    this.hashes[cell] = hash;
    this.quoted[cell] = 1;
    this.linesInside += lines;
    return after;
  }
}
