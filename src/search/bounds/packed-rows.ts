import { sortRows } from '../sort-rows.js';
import { itemCount, type ItemSets } from './postings.js';

export interface Plane {
  offset: number;
  valueOf: (row: number) => number;
}

/** Planes of two bits a row, which hold 1 for the rows with an item. `planeOf` gives each item's plane, or -1. */
export interface ItemPlanes {
  offset: number;
  sets: ItemSets;
  planeOf: Int32Array;
}

export interface Planes {
  bytes: Plane[];
  words: Plane[];
  items: ItemPlanes[];
  /** Rows are sorted by this within a tile. */
  placeOf: (row: number) => number;
}

/** The rows of one tile, with their records as kernel/unpack.ts reads them. */
export interface TileRows {
  rows: Int32Array;
  records: Int32Array;
}

const HEADER_WORDS = 2;

/**
 * A record of each partner's values for all planes. Dealing records into tiles reads them in order and writes a few hundred
 * streams, where fetching each tile's rows would miss the cache for every one.
 */
export class PackedRows {
  private readonly rows: Int32Array;
  /** The record of `rows[i]` is `records[starts[i]]` up to `records[starts[i + 1]]`. */
  private readonly starts: Int32Array;
  private readonly records: Int32Array;
  private readonly dealt: TileRows;

  constructor(planes: Planes, ascending: Int32Array) {
    // Columns are read in the order of their rows, and only whole records are then fetched out of order.
    const packed = pack(planes, ascending);
    const order = sortRows(
      ascending.map((_row, i) => i),
      ascending.map(planes.placeOf),
    );
    this.rows = order.map((i) => ascending[i]);
    ({ starts: this.starts, records: this.records } = inOrder(packed, order));
    this.dealt = { rows: new Int32Array(ascending.length), records: packed.records };
  }

  /**
   * Deals the rows into groups by `groupOf[row]`, and cuts each group into tiles. Groups that `isWanted` does not mark stay
   * empty. The result is good until the next call.
   */
  deal(groupOf: Int16Array, isWanted: Uint8Array, tileRows: number): TileRows[][] {
    const { rows, starts, records, dealt } = this;
    const [nextRow, nextWord] = [new Int32Array(isWanted.length + 1), new Int32Array(isWanted.length + 1)];
    for (let i = 0; i < rows.length; i++) {
      nextRow[groupOf[rows[i]] + 1]++;
      nextWord[groupOf[rows[i]] + 1] += starts[i + 1] - starts[i];
    }
    for (let group = 1; group <= isWanted.length; group++) {
      nextRow[group] += nextRow[group - 1];
      nextWord[group] += nextWord[group - 1];
    }
    const [firstRow, firstWord] = [nextRow.slice(), nextWord.slice()];
    copyRecords({ rows, records }, starts, groupOf, isWanted, dealt, nextRow, nextWord);

    return Array.from(isWanted, (_, group) => {
      const tiles: TileRows[] = [];
      for (let row = firstRow[group], word = firstWord[group]; row < nextRow[group]; row += tileRows) {
        const [start, end] = [word, Math.min(nextRow[group], row + tileRows)];
        if (end === nextRow[group]) word = nextWord[group];
        else for (let count = 0; count < tileRows; count++) word += dealt.records[word] / 4;
        tiles.push({ rows: dealt.rows.subarray(row, end), records: dealt.records.subarray(start, word) });
      }
      return tiles;
    });
  }
}

interface Packed {
  starts: Int32Array;
  records: Int32Array;
}

function pack({ bytes, words, items }: Planes, rows: Int32Array): Packed {
  const fields = [...bytes, ...words];
  const halfWords = items.reduce(
    (sum, { sets }) => sum + itemCount(sets, rows) + rows.length,
    rows.length * (2 * HEADER_WORDS + fields.length + 1),
  );
  const packed = { starts: new Int32Array(rows.length + 1), records: new Int32Array(Math.ceil(halfWords / 2)) };
  packItems(packed, rows, items, fields.length);
  fields.forEach(({ valueOf }, field) => packField(packed, rows, field, valueOf));
  return packed;
}

function packItems(
  { starts, records }: Packed,
  rows: Int32Array,
  planes: readonly ItemPlanes[],
  fieldCount: number,
): void {
  const halfWords = new Uint16Array(records.buffer);
  for (let i = 0; i < rows.length; i++) {
    let next = 2 * (starts[i] + HEADER_WORDS) + fieldCount;
    for (const { sets, planeOf } of planes) {
      const { spans, items } = sets;
      const counter = next++;
      for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) {
        if (planeOf[items[at]] >= 0) halfWords[next++] = planeOf[items[at]];
      }
      halfWords[counter] = next - counter - 1;
    }
    starts[i + 1] = (next + 1) >>> 1;
    records[starts[i]] = 4 * (starts[i + 1] - starts[i]);
    records[starts[i] + 1] = rows[i];
  }
}

function packField({ starts, records }: Packed, rows: Int32Array, field: number, valueOf: Plane['valueOf']): void {
  const halfWords = new Uint16Array(records.buffer);
  for (let i = 0; i < rows.length; i++) halfWords[2 * (starts[i] + HEADER_WORDS) + field] = valueOf(rows[i]);
}

function inOrder(from: Packed, order: Int32Array): Packed {
  const [starts, records] = [new Int32Array(order.length + 1), new Int32Array(from.starts[order.length])];
  for (let i = 0, to = 0; i < order.length; starts[++i] = to) {
    for (let at = from.starts[order[i]], end = from.starts[order[i] + 1]; at < end; at++)
      records[to++] = from.records[at];
  }
  return { starts, records };
}

function copyRecords(
  { rows, records }: TileRows,
  starts: Int32Array,
  groupOf: Int16Array,
  isWanted: Uint8Array,
  { rows: toRows, records: toRecords }: TileRows,
  nextRow: Int32Array,
  nextWord: Int32Array,
): void {
  for (let i = 0; i < rows.length; i++) {
    const group = groupOf[rows[i]];
    if (!isWanted[group]) continue;
    toRows[nextRow[group]++] = rows[i];
    let to = nextWord[group];
    for (let from = starts[i], end = starts[i + 1]; from < end; from++) toRecords[to++] = records[from];
    nextWord[group] = to;
  }
}
