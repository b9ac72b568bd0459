import { type Cell, cellText } from './cell.js';

/** Unknown to whoever writes the input, so that no file can be made to collide. Codes do not depend on it. */
const TEXT_SEED = (Math.random() * 2 ** 32) | 0;
const JSON_SEED = ~TEXT_SEED;

/** A column that holds each distinct cell once, so that parsing and inference cost by the distinct value. */
export class Column {
  /** The distinct cells, by code. Code 0 is the empty cell. */
  readonly values: Cell[] = [''];
  /** Each row's code. Rows past its end are empty: read it through `codeAt`. */
  private codes = new Int32Array(16);
  /** An open hash table of (hash, code) pairs. Unlike a Map, it finds a part of a text without copying it. */
  private slots = new Int32Array(16);

  codeAt(row: number): number {
    return row < this.codes.length ? this.codes[row] : 0;
  }

  get(row: number): Cell {
    return this.values[this.codeAt(row)];
  }

  set(row: number, cell: Cell): void {
    if (typeof cell === 'string') this.setSlice(row, cell, 0, cell.length);
    else this.setCode(row, this.codeOf(cell.json, 0, cell.json.length, JSON_SEED));
  }

  /** As `set(row, text.slice(start, end))`. */
  setSlice(row: number, text: string, start: number, end: number): void {
    this.setCode(row, start === end ? 0 : this.codeOf(text, start, end, TEXT_SEED));
  }

  /** How many of the given rows hold each code. */
  counts(rows: Iterable<number>): Int32Array {
    const counts = new Int32Array(this.values.length);
    if (rows instanceof Int32Array) for (let i = 0; i < rows.length; i++) counts[this.codeAt(rows[i])]++;
    else for (const row of rows) counts[this.codeAt(row)]++;
    return counts;
  }

  private setCode(row: number, code: number): void {
    if (row >= this.codes.length) {
      if (code === 0) return;
      const grown = new Int32Array(2 * row);
      grown.set(this.codes);
      this.codes = grown;
    }
    this.codes[row] = code;
  }

  private codeOf(text: string, start: number, end: number, seed: number): number {
    const hash = hashOf(text, start, end, seed);
    const { slots, values } = this;
    const mask = slots.length - 2;
    const isText = seed === TEXT_SEED;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const known = values[slots[slot + 1]];
      if ((typeof known === 'string') === isText && isSlice(cellText(known), text, start, end)) return slots[slot + 1];
    }
    const added = text.slice(start, end);
    const code = values.push(isText ? added : { json: added }) - 1;
    slots[slot] = hash;
    slots[slot + 1] = code;
    if (code * 4 > slots.length) this.slots = doubled(slots);
    return code;
  }
}

function hashOf(text: string, start: number, end: number, seed: number): number {
  let hash = seed;
  for (let i = start; i < end; i++) {
    hash = Math.imul(hash ^ text.charCodeAt(i), 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

function isSlice(known: string, text: string, start: number, end: number): boolean {
  if (known.length !== end - start) return false;
  for (let i = 0; i < known.length; i++) if (known.charCodeAt(i) !== text.charCodeAt(start + i)) return false;
  return true;
}

function doubled(slots: Int32Array): Int32Array<ArrayBuffer> {
  const grown = new Int32Array(2 * slots.length);
  const mask = grown.length - 2;
  for (let from = 0; from < slots.length; from += 2) {
    if (slots[from + 1] === 0) continue;
    let slot = slots[from] & mask;
    while (grown[slot + 1] !== 0) slot = (slot + 2) & mask;
    grown[slot] = slots[from];
    grown[slot + 1] = slots[from + 1];
  }
  return grown;
}
