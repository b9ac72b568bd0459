import { type Cell, cellNumbers, cellText, type Floats } from './cell.js';

/** Unknown to whoever writes the input, so that no file can be made to collide. Codes do not depend on it. */
export const HASH_SEED = (Math.random() * 2 ** 32) | 0;

export function nextHash(hash: number, unit: number): number {
  const mixed = Math.imul(hash ^ unit, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** A text whose parts can be compared without making strings of them. */
export interface SlicedText {
  readonly units: Uint16Array;
  slice(start: number, end: number): string;
}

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
    const isText = typeof cell === 'string';
    if (!isText && cell.numbers) return this.setNumbers(row, cell, cell.numbers);
    const text = isText ? cell : cell.json;
    if (text === '') return this.setCode(row, 0);
    let hash = HASH_SEED;
    for (let i = 0; i < text.length; i++) hash = nextHash(hash, text.charCodeAt(i));
    const { slots, values } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] !== hash) continue;
      const known = values[slots[slot + 1]];
      if ((typeof known === 'string') === isText && cellText(known) === text) return this.setCode(row, slots[slot + 1]);
    }
    this.setCode(row, this.add(cell, hash, slot));
  }

  /** As `set` with a slice of a text, which is copied only if it is new. `hash` is `nextHash` over its units. */
  setSlice(row: number, record: SlicedText, start: number, end: number, hash: number): void {
    if (start === end) return this.setCode(row, 0);
    const { slots, values } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash && isSlice(values[slots[slot + 1]], record.units, start, end))
        return this.setCode(row, slots[slot + 1]);
    this.setCode(row, this.add(record.slice(start, end), hash, slot));
  }

  /** How many of the given rows hold each code. */
  counts(rows: Iterable<number>): Int32Array {
    const counts = new Int32Array(this.values.length);
    if (rows instanceof Int32Array) for (let i = 0; i < rows.length; i++) counts[this.codeAt(rows[i])]++;
    else for (const row of rows) counts[this.codeAt(row)]++;
    return counts;
  }

  private setNumbers(row: number, cell: Cell, numbers: Floats): void {
    const hash = hashNumbers(numbers, HASH_SEED);
    const { slots, values } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask)
      if (slots[slot] === hash && areEqual(cellNumbers(values[slots[slot + 1]]), numbers))
        return this.setCode(row, slots[slot + 1]);
    this.setCode(row, this.add(cell, hash, slot));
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

  private add(cell: Cell, hash: number, freeSlot: number): number {
    const code = this.values.push(cell) - 1;
    this.slots[freeSlot] = hash;
    this.slots[freeSlot + 1] = code;
    if (code * 4 > this.slots.length) this.slots = doubled(this.slots);
    return code;
  }
}

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

export function hashNumbers(numbers: Floats, seed: number): number {
  let hash = seed;
  for (let i = 0; i < numbers.length; i++) {
    // Adding 0 turns -0 into the 0 that it is spelled as.
    double[0] = numbers[i] + 0;
    hash = nextHash(hash, doubleWords[1] ^ Math.imul(doubleWords[0], seed | 1));
  }
  return hash;
}

function areEqual(known: Floats | undefined, numbers: Floats): boolean {
  return known?.length === numbers.length && known.every((number, i) => number === numbers[i]);
}

function isSlice(known: Cell, units: Uint16Array, start: number, end: number): boolean {
  if (typeof known !== 'string' || known.length !== end - start) return false;
  for (let i = start; i < end; i++) if (known.charCodeAt(i - start) !== units[i]) return false;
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
