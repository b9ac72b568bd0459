import type { Cell } from '../core/cell.js';
import { type Column, HASH_SEED, nextHash } from '../core/column.js';
import { InputError } from '../core/errors.js';
import { cellsFromJson } from '../core/json-cells.js';
import type { NodeTable } from '../core/node-table.js';
import type { PageText } from './page-text.js';

const [QUOTE, BACKSLASH, COMMA, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = Array.from('"\\,{}[]', (mark) =>
  mark.charCodeAt(0),
);

/** The scalars that a cell spells as jsonb does. */
const PLAIN_SCALAR = /^(-?[1-9]\d{0,99}(\.\d{1,99})?|0(\.\d{1,99})?|true|false)$/;

/** A key of the metadata. */
export interface StoredColumn {
  readonly name: string;
  /** The name as the JSON spells it. */
  readonly spelling: Uint16Array;
  /** Undefined if it is not read. */
  readonly column: Column | undefined;
  /** How many nodes have a value for it. */
  filled: number;
}

/**
 * Reads stored nodes, `{"age": 31, "city": "Oslo"}` as jsonb spells them, straight into a table's columns, without making
 * a string for each name and value. Loading is most of what a new process spends on an incremental cycle.
 */
export class MetadataReader {
  /** Every key that was met, by its spelling. */
  readonly met = new Map<string, StoredColumn>();
  /** By their place in the metadata, the keys that were met last. */
  private readonly lastMet: StoredColumn[] = [];

  constructor(
    private readonly table: NodeTable,
    private readonly isRead: (name: string) => boolean,
  ) {}

  /** Reads the node from `start` to `end` of the page into a row. */
  read(row: number, page: PageText, start: number, end: number): void {
    const { units } = page;
    // `at` is on the quote that opens a name.
    for (let at = start + 1, place = 0; at < end - 1; at += ', '.length, place++) {
      const key = this.keyAt(place, page, at + 1);
      const from = at + key.spelling.length + '"": '.length;
      const { column } = key;
      let hash = HASH_SEED;
      at = from + 1;
      if (units[from] === QUOTE)
        for (let unit = units[at]; unit !== QUOTE && unit !== BACKSLASH; unit = units[++at])
          hash = nextHash(hash, unit);

      if (units[from] === QUOTE && units[at] === QUOTE) {
        column?.setSlice(row, page, from + 1, at, hash);
        if (at++ > from + 1) key.filled++;
      } else {
        at = endOfValue(units, from);
        column?.set(row, cellOf(page.slice(from, at)));
        if (!page.text.startsWith('null', from)) key.filled++;
      }
    }
  }

  private keyAt(place: number, page: PageText, start: number): StoredColumn {
    const { units } = page;
    const last = this.lastMet[place] as StoredColumn | undefined;
    if (last) {
      let length = 0;
      while (length < last.spelling.length && units[start + length] === last.spelling[length]) length++;
      if (length === last.spelling.length && units[start + length] === QUOTE) return last;
    }
    const end = closingQuote(units, start);
    let key = this.met.get(page.text.slice(start, end));
    if (!key) {
      const spelt = page.slice(start, end);
      const name = JSON.parse(`"${spelt}"`) as string;
      const column = this.isRead(name) ? this.table.column(name) : undefined;
      this.met.set(spelt, (key = { name, spelling: units.slice(start, end), column, filled: 0 }));
    }
    return (this.lastMet[place] = key);
  }
}

function closingQuote(units: Uint16Array, at: number): number {
  while (units[at] !== QUOTE) at += units[at] === BACKSLASH ? 2 : 1;
  return at;
}

function endOfValue(units: Uint16Array, at: number): number {
  for (let depth = 0; ; at++) {
    const unit = units[at];
    if (unit === QUOTE) at = closingQuote(units, at + 1);
    else if (depth === 0 && (unit === COMMA || unit === CLOSE_BRACE)) return at;
    else if (unit === OPEN_BRACE || unit === OPEN_BRACKET) depth++;
    else if (unit === CLOSE_BRACE || unit === CLOSE_BRACKET) depth--;
  }
}

/** SQL can write a value that is nested past the limit. That one is read as its text, and the node's others as ever. */
function cellOf(json: string): Cell {
  if (PLAIN_SCALAR.test(json)) return { json };
  try {
    return cellsFromJson(`{"":${json}}`).get('')!;
  } catch (error) {
    if (error instanceof InputError) return json;
    throw error;
  }
}
