import { LIMITS } from '../core/limits.js';
import { HASH_SEED, nextHash, type Column, type SlicedText } from '../core/column.js';
import type { NodeTable } from '../core/node-table.js';

const [QUOTE, BACKSLASH, COMMA, CLOSING_BRACE] = ['"', '\\', ',', '}'].map((character) => character.charCodeAt(0));

const NO_NAME = new Uint16Array(0);

/** The scalars that a cell spells as jsonb does. */
const PLAIN_SCALAR = /^(-?[1-9]\d{0,99}(\.\d{1,99})?|0(\.\d{1,99})?|true|false)$/;

/**
 * Reads the usual stored node, `{"age": 31, "city": "Oslo"}` as jsonb spells it, straight into a table's columns, without
 * making a string for each name and value. Loading is most of what a new process spends on an incremental cycle.
 */
export class PlainMetadata implements SlicedText {
  text = '';
  units = new Uint16Array(0);
  readonly starts = new Int32Array(LIMITS.columns);
  readonly ends = new Int32Array(LIMITS.columns);
  readonly hashes = new Int32Array(LIMITS.columns);
  private unitBytes = Buffer.alloc(0);
  /** By their place in the metadata, the columns that were met last. */
  private readonly names: Uint16Array[] = [];
  private readonly columns: Column[] = [];
  private readonly known = new Map<string, { name: Uint16Array; column: Column }>();

  constructor(private readonly table: NodeTable) {}

  /**
   * Reads the node from `start` to `end` of the loaded text. Gives the new row; or undefined, adding nothing, if there is an
   * escape, a nested value or a new column.
   */
  append(id: string, start: number, end: number): number | undefined {
    const count = this.split(start, end);
    if (count === undefined) return undefined;
    const { text, units, starts, ends, columns } = this;
    const row = this.table.append(id);
    for (let cell = 0; cell < count; cell++) {
      if (units[ends[cell]] === QUOTE) columns[cell].setSlice(row, this, cell);
      else columns[cell].set(row, { json: text.slice(starts[cell], ends[cell]) });
    }
    return row;
  }

  /** Finds each member's column and value, and gives their count. */
  private split(start: number, end: number): number | undefined {
    const { text, units, starts, ends, hashes } = this;
    let count = 0;
    // `at` is on the quote that opens a name.
    for (let at = start + 1; at < end - 1; at += ', '.length) {
      at = this.findColumn(count, at + 1);
      if (at < 0) return undefined;
      const isString = units[at] === QUOTE;
      if (isString) at++;
      starts[count] = at;
      if (isString) {
        let hash = HASH_SEED;
        for (let unit = units[at]; unit !== QUOTE; unit = units[++at]) {
          if (unit === BACKSLASH) return undefined;
          hash = nextHash(hash, unit);
        }
        hashes[count] = hash;
      } else {
        while (units[at] !== COMMA && units[at] !== CLOSING_BRACE) at++;
        if (!PLAIN_SCALAR.test(text.slice(starts[count], at))) return undefined;
      }
      ends[count++] = at;
      if (isString) at++;
    }
    return count;
  }

  /** Takes the name at `start` as the column of this cell, and gives where its value starts, or -1. */
  private findColumn(cell: number, start: number): number {
    const { units } = this;
    const last = this.names[cell] ?? NO_NAME;
    let end = start;
    while (end - start < last.length && units[end] === last[end - start]) end++;
    if (last === NO_NAME || end - start < last.length || units[end] !== QUOTE) {
      for (end = start; units[end] !== QUOTE; end++) if (units[end] === BACKSLASH) return -1;
      const name = this.text.slice(start, end);
      let known = this.known.get(name);
      if (!known) {
        const column = this.table.columns.get(name);
        if (!column) return -1;
        this.known.set(name, (known = { column, name: units.slice(start, end) }));
      }
      this.names[cell] = known.name;
      this.columns[cell] = known.column;
    }
    return end + '": '.length;
  }

  /** Takes the text of one node or many. */
  load(text: string): void {
    if (this.units.length < text.length) {
      this.units = new Uint16Array(Math.ceil(1.25 * text.length));
      this.unitBytes = Buffer.from(this.units.buffer);
    }
    this.unitBytes.write(text, 'utf16le');
    this.text = text;
  }
}
