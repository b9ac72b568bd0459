import { sortRows } from '../sort-rows.js';
import { itemCount, type ItemSets } from './postings.js';

export interface Plane {
  offset: number;
  valueOf: (row: number) => number;
}

/** Planes of half bytes, which hold 1 for the rows with an item. `planeOf` gives each item's plane, or -1. */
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
  private dealt: TileRows | undefined;

  constructor(planes: Planes, partners: Int32Array) {
    const ascending = partners.toSorted();
    this.rows = sortRows(ascending, ascending.map(planes.placeOf));
    const fields = [...planes.bytes, ...planes.words];
    const halfWords = planes.items.reduce(
      (sum, { sets }) => sum + itemCount(sets, ascending) + partners.length,
      partners.length * (2 * HEADER_WORDS + fields.length + 1),
    );
    this.starts = new Int32Array(partners.length + 1);
    this.records = new Int32Array(Math.ceil(halfWords / 2));
    this.packItems(planes.items, fields.length);
    fields.forEach(({ valueOf }, field) => this.packField(field, valueOf));
  }

  /**
   * Deals the rows into groups by `groupOf[row]`, and cuts each group into tiles. Groups that `isWanted` does not mark stay
   * empty. The result is good until the next call.
   */
  deal(groupOf: Int16Array, isWanted: Uint8Array, tileRows: number): TileRows[][] {
    const { rows, starts, records } = this;
    const dealt = (this.dealt ??= { rows: new Int32Array(rows.length), records: new Int32Array(starts[rows.length]) });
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

  private packItems(itemPlanes: readonly ItemPlanes[], fieldCount: number): void {
    const { rows, starts, records } = this;
    const halfWords = new Uint16Array(records.buffer);
    for (let i = 0; i < rows.length; i++) {
      let next = 2 * (starts[i] + HEADER_WORDS) + fieldCount;
      for (const { sets, planeOf } of itemPlanes) {
        const counter = next++;
        for (let at = sets.spans[2 * rows[i]], end = sets.spans[2 * rows[i] + 1]; at < end; at++) {
          if (planeOf[sets.items[at]] >= 0) halfWords[next++] = planeOf[sets.items[at]];
        }
        halfWords[counter] = next - counter - 1;
      }
      starts[i + 1] = (next + 1) >>> 1;
      records[starts[i]] = 4 * (starts[i + 1] - starts[i]);
      records[starts[i] + 1] = rows[i];
    }
  }

  private packField(field: number, valueOf: (row: number) => number): void {
    const { rows, starts } = this;
    const halfWords = new Uint16Array(this.records.buffer);
    for (let i = 0; i < rows.length; i++) halfWords[2 * (starts[i] + HEADER_WORDS) + field] = valueOf(rows[i]);
  }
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
