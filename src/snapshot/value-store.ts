import { type Item, MISSING_CODE, type Reading, type Values } from '../comparators/encoded.js';
import type { Cell } from '../core/cell.js';
import type { MemoryBudget } from './memory-budget.js';
import { sharedArray } from './shared-array.js';
import type { Vocabulary } from './vocabulary.js';

/** The arrays behind one `Values`. */
export interface ValueStore {
  reserve(rows: number): void;
  /** Returns false if the cells cannot be read. Unless it is a wish, the row is then missing. */
  write(row: number, cells: readonly Cell[] | undefined): boolean;
  copy(fromRow: number, toRow: number): void;
  values(rows: number): Values;
}

export function valueStore(reading: Reading, vocabulary: Vocabulary, memory: MemoryBudget): ValueStore {
  if (reading.shape === 'code') return codeStore(reading, vocabulary, memory);
  return reading.shape === 'set' ? setStore(reading, vocabulary, memory) : pointStore(reading, memory);
}

function codeStore(
  { read, noun }: Reading & { shape: 'code' },
  vocabulary: Vocabulary,
  memory: MemoryBudget,
): ValueStore {
  let codes: Int32Array = sharedArray(Int32Array, 0);
  return {
    reserve: (rows) => void (codes = memory.withRoom(codes, rows, noun)),
    write(row, cells) {
      const text = cells ? read(cells) : null;
      codes[row] = typeof text === 'string' ? vocabulary.codeOf(text) : MISSING_CODE;
      return text !== undefined;
    },
    copy: (from, to) => void (codes[to] = codes[from]),
    values: (rows) => ({ shape: 'code', codes: codes.subarray(0, rows), hashes: vocabulary.hashes }),
  };
}

/** Numbers, dates and places are no wider. */
const WIDEST_UNCOUNTED = 8;

function pointStore(
  { read, width, noun, unreadableWish }: Reading & { shape: 'point' },
  memory: MemoryBudget,
): ValueStore {
  let coordinates: Float64Array = sharedArray(Float64Array, 0);
  let writes: Int32Array | undefined = width > WIDEST_UNCOUNTED ? sharedArray(Int32Array, 0) : undefined;
  return {
    reserve(rows) {
      coordinates = memory.withRoom(coordinates, rows * width, noun);
      writes &&= memory.withRoom(writes, rows, noun);
    },
    write(row, cells) {
      const point = cells ? read(cells) : null;
      const kept = point === undefined ? unreadableWish : point;
      if (writes && kept) coordinates.set(kept, row * width);
      else for (let axis = 0; axis < width; axis++) coordinates[row * width + axis] = kept ? kept[axis] : NaN;
      if (writes) writes[row]++;
      return point !== undefined;
    },
    copy(from, to) {
      for (let axis = 0; axis < width; axis++) coordinates[to * width + axis] = coordinates[from * width + axis];
      if (writes) writes[to]++;
    },
    values: (rows) => ({
      shape: 'point',
      width,
      coordinates: coordinates.subarray(0, rows * width),
      ...(writes && { writes }),
    }),
  };
}

/** Room for an item's place in its set, below its hash, in one double. */
const PLACES = 2 ** 21;

function setStore(
  { read, noun }: Reading & { shape: 'set' },
  vocabulary: Vocabulary,
  memory: MemoryBudget,
): ValueStore {
  let spans: Int32Array = sharedArray(Int32Array, 0);
  let items: Int32Array = sharedArray(Int32Array, 256);
  let weights: Float64Array = sharedArray(Float64Array, 0);
  let order = new Float64Array(256);
  let used = 0;

  /** In the order of their hashes, so that a sum over two sets rounds alike from either end, and in any row order. */
  function appendWeighted(given: readonly Item[], givenWeights: readonly number[]): void {
    weights = memory.withRoom(weights, items.length, noun);
    if (order.length < given.length) order = new Float64Array(2 * given.length);
    const codes = given.map((item) => vocabulary.codeOf(item));
    for (let i = 0; i < codes.length; i++) order[i] = (vocabulary.hashOf(codes[i]) >>> 0) * PLACES + i;
    order.subarray(0, codes.length).sort();
    for (let i = 0; i < codes.length; i++, used++) {
      const place = order[i] - Math.floor(order[i] / PLACES) * PLACES;
      items[used] = codes[place];
      weights[used] = givenWeights[place];
    }
  }

  return {
    reserve: (rows) => void (spans = memory.withRoom(spans, 2 * rows, noun)),
    write(row, cells) {
      const set = cells ? read(cells) : null;
      spans[2 * row] = used;
      if (set) {
        items = memory.withRoom(items, used + set.items.length, noun);
        if (set.weights) appendWeighted(set.items, set.weights);
        else for (const item of set.items) items[used++] = vocabulary.codeOf(item);
      }
      spans[2 * row + 1] = used;
      return set !== undefined;
    },
    copy(from, to) {
      spans[2 * to] = spans[2 * from];
      spans[2 * to + 1] = spans[2 * from + 1];
    },
    values: (rows) => ({
      shape: 'set',
      spans: spans.subarray(0, 2 * rows),
      items: items.subarray(0, used),
      weights: weights.subarray(0, used),
      hashes: vocabulary.hashes,
    }),
  };
}
