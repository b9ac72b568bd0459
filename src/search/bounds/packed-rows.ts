import type { Kernel } from './kernel.js';
import { itemCount, type ItemSets } from './postings.js';

export interface Plane {
  offset: number;
  valueOf: (row: number) => number;
}

/** Planes of half bytes, which hold 1 for the rows with an item. `planeOf` gives each item's plane, or -1. */
export interface ItemPlanes {
  offset: number;
  planeBytes: number;
  sets: ItemSets;
  planeOf: Int32Array;
}

export interface Planes {
  bytes: Plane[];
  words: Plane[];
  items: ItemPlanes[];
  /** Rows are sorted by this within a tile. */
  placeOf: (row: number) => number;
  places: number;
}

/** Each row's values for all planes, side by side: laying out rows in a scattered order misses the cache once a row. */
export class PackedRows {
  private readonly starts: Int32Array;
  private readonly records: Uint16Array;
  /** Only so that the loads which fetch records are not optimised away. */
  fetched = 0;

  constructor(
    private readonly planes: Planes,
    partners: Int32Array,
    rowLimit: number,
  ) {
    const fields = [planes.placeOf, ...[...planes.bytes, ...planes.words].map((plane) => plane.valueOf)];
    const inOrder = partners.toSorted();
    let room = partners.length * (fields.length + planes.items.length);
    for (const { sets } of planes.items) room += itemCount(sets, inOrder);
    this.starts = new Int32Array(rowLimit);
    this.records = new Uint16Array(room);
    this.packItems(inOrder, fields.length);
    fields.forEach((valueOf, field) => this.packField(inOrder, field, valueOf));
  }

  /** Fills the planes of a zeroed tile, and returns the rows in the order in which they lie there. */
  unpack({ bytes, halfWords }: Kernel, tile: number, unsorted: Int32Array): Int32Array {
    const { records, planes } = this;
    const { rows, cursors } = this.sort(unsorted);
    let field = 1;
    for (const { offset } of planes.bytes) copyField(records, cursors, field++, bytes, tile + offset);
    for (const { offset } of planes.words) copyField(records, cursors, field++, halfWords, (tile + offset) >>> 1);
    for (const { offset, planeBytes } of planes.items) {
      for (let i = 0; i < cursors.length; i++) {
        const byte = tile + offset + (((i >> 1) & ~15) | (i & 15));
        const one = i & 16 || 1;
        let at = cursors[i] + field;
        const last = at + records[at];
        while (at < last) bytes[byte + records[++at] * planeBytes] |= one;
        cursors[i] = last + 1;
      }
      field = 0;
    }
    return rows;
  }

  private sort(unsorted: Int32Array): { rows: Int32Array; cursors: Int32Array } {
    const { starts, records } = this;
    // A loop that stores nothing lets the processor wait for many cache lines at once.
    let fetched = 0;
    for (let i = 0; i < unsorted.length; i++) fetched |= starts[unsorted[i]];
    for (let i = 0; i < unsorted.length; i++) fetched |= records[starts[unsorted[i]]];
    this.fetched = fetched;

    const next = new Int32Array(this.planes.places + 1);
    for (let i = 0; i < unsorted.length; i++) next[records[starts[unsorted[i]]] + 1]++;
    for (let place = 1; place < next.length; place++) next[place] += next[place - 1];
    const [rows, cursors] = [new Int32Array(unsorted.length), new Int32Array(unsorted.length)];
    for (let i = 0; i < unsorted.length; i++) {
      const start = starts[unsorted[i]];
      const at = next[records[start]]++;
      rows[at] = unsorted[i];
      cursors[at] = start;
    }
    return { rows, cursors };
  }

  private packItems(rows: Int32Array, fieldCount: number): void {
    const { starts, records } = this;
    let next = 0;
    for (let i = 0; i < rows.length; i++) {
      starts[rows[i]] = next;
      next += fieldCount;
      for (const { sets, planeOf } of this.planes.items) {
        const counter = next++;
        for (let at = sets.spans[2 * rows[i]], end = sets.spans[2 * rows[i] + 1]; at < end; at++) {
          if (planeOf[sets.items[at]] >= 0) records[next++] = planeOf[sets.items[at]];
        }
        records[counter] = next - counter - 1;
      }
    }
  }

  private packField(rows: Int32Array, field: number, valueOf: (row: number) => number): void {
    for (let i = 0; i < rows.length; i++) this.records[this.starts[rows[i]] + field] = valueOf(rows[i]);
  }
}

function copyField(
  records: Uint16Array,
  cursors: Int32Array,
  field: number,
  plane: Uint8Array | Uint16Array,
  at: number,
): void {
  for (let i = 0; i < cursors.length; i++) plane[at + i] = records[cursors[i] + field];
}
