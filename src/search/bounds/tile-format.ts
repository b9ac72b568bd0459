import type { Points } from '../../comparators/encoded.js';
import { type Kernel, LAYOUT } from './kernel.js';
import { type ItemSets, Postings } from './postings.js';

/** A vector's coordinate of 1, as a 16-bit word. */
export const DENSE_UNIT = 32767;
const DENSE_ROWS = 32;
const HEADER_BYTES = 64;
/** Planes a power of two apart would compete for the same cache sets. */
const GAP_BYTES = 64;

interface Plane {
  offset: number;
  valueOf(row: number): number;
}

/** Planes that hold 1 for the rows with an item. `planeOf` gives each item's, counted from `offset`, or -1. */
interface ItemPlanes {
  offset: number;
  sets: ItemSets;
  planeOf: Int32Array;
}

/** Where each plane lies in a tile, and how to fill it. Steps ask for the planes that they need. */
export class TileFormat {
  readonly planeBytes: number;
  private fixedBytes = HEADER_BYTES;
  private readonly present: number;
  private readonly members: number;
  private readonly bytePlanes: Plane[] = [];
  private readonly wordPlanes: Plane[] = [];
  private readonly rangedPlanes: { offset: number; extremes: number }[] = [];
  private readonly itemPlanes: ItemPlanes[] = [];
  private readonly densePlanes: { offset: number; points: Points }[] = [];
  private readonly postings: Postings[] = [];
  private packed: { starts: Int32Array; records: Uint16Array } | undefined;

  /** `partners` are all the rows that will ever be laid out. */
  constructor(
    readonly tileRows: number,
    readonly partners: Int32Array,
    private readonly rowLimit: number,
  ) {
    this.planeBytes = tileRows + GAP_BYTES;
    this.present = this.reserve(tileRows);
    this.members = this.reserve(4 * tileRows);
  }

  addBytePlane(valueOf: (row: number) => number): number {
    const offset = this.reserve(this.tileRows);
    this.bytePlanes.push({ offset, valueOf });
    return offset;
  }

  addWordPlane(valueOf: (row: number) => number): number {
    const offset = this.reserve(2 * this.tileRows);
    this.wordPlanes.push({ offset, valueOf });
    return offset;
  }

  /** A word plane with its least and greatest word, by which whole tiles are skipped. */
  addRangedPlane(valueOf: (row: number) => number): { offset: number; extremes: number } {
    const plane = { offset: this.addWordPlane(valueOf), extremes: this.reserve(0) };
    this.rangedPlanes.push(plane);
    return plane;
  }

  addItemPlanes(sets: ItemSets, planeOf: Int32Array, count: number): number {
    const offset = this.reserve(count * this.planeBytes);
    this.itemPlanes.push({ offset, sets, planeOf });
    return offset;
  }

  addDensePlane(points: Points): number {
    const offset = this.reserve(4 * Math.ceil(points.width / 2) * this.tileRows);
    this.densePlanes.push({ offset, points });
    return offset;
  }

  addPostings(sets: ItemSets): number {
    const header = this.reserve(0);
    this.postings.push(new Postings(sets, header));
    return header;
  }

  byteCount(rows: Int32Array): number {
    return this.postings.reduce((bytes, postings) => bytes + postings.byteCount(rows), this.fixedBytes);
  }

  write(kernel: Kernel, tile: number, rows: Int32Array): void {
    const { bytes, words } = kernel;
    bytes.fill(0, tile, tile + this.fixedBytes);
    bytes.fill(255, tile + this.present, tile + this.present + rows.length);
    words.set(rows, (tile + this.members) >>> 2);
    words[(tile + LAYOUT.TILE_ROWS) >>> 2] = Math.ceil(rows.length / LAYOUT.BLOCK_ROWS) * LAYOUT.BLOCK_ROWS;
    words[(tile + LAYOUT.TILE_PRESENT) >>> 2] = this.present;
    words[(tile + LAYOUT.TILE_MEMBERS) >>> 2] = this.members;

    this.unpack(kernel, tile, rows);
    for (const { offset, extremes } of this.rangedPlanes)
      writeExtremes(kernel, tile + offset, rows.length, tile + extremes);
    for (const { offset, points } of this.densePlanes) writeDense(kernel, tile + offset, points, rows);
    let end = this.fixedBytes;
    for (const postings of this.postings) end = postings.write(kernel, tile, end, rows);
  }

  private reserve(byteCount: number): number {
    const offset = this.fixedBytes;
    this.fixedBytes += byteCount + GAP_BYTES;
    return offset;
  }

  /** Each row's values side by side, so that laying out rows in a scattered order misses the cache once a row. */
  private pack(): { starts: Int32Array; records: Uint16Array } {
    const { partners, itemPlanes } = this;
    const planes = [...this.bytePlanes, ...this.wordPlanes];
    const starts = new Int32Array(this.rowLimit);
    let room = partners.length * (planes.length + itemPlanes.length);
    for (const { sets } of itemPlanes)
      for (const row of partners) room += sets.spans[2 * row + 1] - sets.spans[2 * row];

    const records = new Uint16Array(room);
    let next = 0;
    for (const row of partners) {
      starts[row] = next;
      next += planes.length;
      for (const { sets, planeOf } of itemPlanes) {
        const counter = next++;
        for (let at = sets.spans[2 * row]; at < sets.spans[2 * row + 1]; at++) {
          if (planeOf[sets.items[at]] >= 0) records[next++] = planeOf[sets.items[at]];
        }
        records[counter] = next - counter - 1;
      }
    }
    planes.forEach((plane, index) => {
      for (const row of partners) records[starts[row] + index] = plane.valueOf(row);
    });
    return { starts, records };
  }

  private unpack({ bytes, halfWords }: Kernel, tile: number, rows: Int32Array): void {
    const { starts, records } = (this.packed ??= this.pack());
    const { planeBytes } = this;
    const cursors = rows.map((row) => starts[row]);
    // A plane at a time: the first loop's loads do not wait for each other, and bring the records in for the rest.
    let field = 0;
    for (const { offset } of this.bytePlanes) {
      for (let i = 0, at = tile + offset; i < rows.length; i++) bytes[at + i] = records[cursors[i] + field];
      field++;
    }
    for (const { offset } of this.wordPlanes) {
      for (let i = 0, at = (tile + offset) >>> 1; i < rows.length; i++) halfWords[at + i] = records[cursors[i] + field];
      field++;
    }
    for (const { offset } of this.itemPlanes) {
      for (let i = 0; i < rows.length; i++) {
        let at = cursors[i] + field;
        const last = at + records[at];
        while (at < last) bytes[tile + offset + records[++at] * planeBytes + i] = 1;
        cursors[i] = last + 1;
      }
      field = 0;
    }
  }
}

function writeExtremes({ halfWords }: Kernel, plane: number, count: number, address: number): void {
  let [least, most] = [0xffff, 0];
  for (let at = plane >>> 1; at < (plane >>> 1) + count; at++) {
    least = Math.min(least, halfWords[at]);
    most = Math.max(most, halfWords[at]);
  }
  halfWords[address >>> 1] = least;
  halfWords[(address >>> 1) + 1] = most;
}

function writeDense({ halfWords }: Kernel, plane: number, { width, coordinates }: Points, rows: Int32Array): void {
  const evenWidth = width + (width & 1);
  for (let i = 0; i < rows.length; i++) {
    const lane = i % DENSE_ROWS;
    const first = (plane >>> 1) + (i - lane) * evenWidth + 2 * lane;
    // A missing vector's NaN is stored as 0.
    for (let axis = 0, at = rows[i] * width; axis < width; axis++) {
      halfWords[first + (axis & ~1) * DENSE_ROWS + (axis & 1)] = Math.floor(coordinates[at + axis] * DENSE_UNIT + 0.5);
    }
  }
}
