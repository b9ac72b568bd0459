import type { Codes, Points, Sets, Values } from '../comparators/encoded.js';
import type { Steps } from '../core/long-work/steps.js';
import { sharedArray } from '../snapshot/shared-array.js';
import type { SideView } from '../snapshot/side-view.js';

/** The columns of fewer partners than this stay in the cache anyway. */
const CACHED_ROWS = 8192;
const WIDEST_POINT = 3;
/** Longer lists are runs of whole cache lines wherever they lie. */
const MOST_ITEM_ROOM = 64;

/** Texts and vectors are runs of whole cache lines already. */
function isSmall(values: Values): boolean {
  if (values.shape === 'point') return values.width <= WIDEST_POINT;
  return values.shape === 'code' || values.weights.length === 0;
}

/**
 * Each partner's values side by side. A search scores scattered partners, and in columns each field of each would miss the
 * cache, which costs far more than the arithmetic. Plain data over shared memory, so that threads share it in the cache too.
 */
export interface PartnerRecords {
  /** Words from one record to the next: a multiple of every column's width. */
  readonly stride: number;
  readonly words: Int32Array;
  /** For each column that they hold, the records as a column of the same shape, with gaps. */
  readonly spread: Map<Values, Values>;
}

/** In words. */
export function widthOf(values: Values): number {
  return values.shape === 'code' ? 1 : values.shape === 'set' ? 2 : 2 * values.width;
}

/** Undefined where they would gain nothing. */
export function* partnerRecordsOf(view: SideView): Steps<PartnerRecords | undefined> {
  const read = view.fields.flatMap(({ directions }) => directions.map(({ theirs }) => theirs));
  // Widest first, so that doubles start at even words.
  const columns = [...new Set(read.filter(isSmall))].sort((a, b) => widthOf(b) - widthOf(a));
  const rows = view.partnerHashes.length / 2;
  if (rows <= CACHED_ROWS || columns.length < 2) return undefined;

  const itemCounts = new Int32Array(rows);
  for (const values of columns) if (values.shape === 'set') yield addSizes(values, itemCounts);
  // Items follow their record's other values where they fit, which is for nine rows in ten.
  const fixed = columns.reduce((words, values) => words + widthOf(values), 0);
  let stride = fixed + Math.min(MOST_ITEM_ROOM, itemCounts.toSorted()[Math.floor(0.9 * rows)]);
  while (columns.some((values) => stride % widthOf(values) !== 0)) stride++;
  let end = rows * stride;
  const itemPlaces = itemCounts.map((count, row) =>
    count > stride - fixed ? (end += count) - count : row * stride + fixed,
  );

  const records: PartnerRecords = { stride, words: sharedArray(Int32Array, end), spread: new Map() };
  let offset = 0;
  for (const values of columns) {
    yield;
    const spread =
      values.shape === 'set' ? addSets(records, values, offset, itemPlaces) : addColumn(records, values, offset, rows);
    records.spread.set(values, spread);
    offset += widthOf(values);
  }
  return records;
}

function addSizes({ spans }: Sets, counts: Int32Array): void {
  for (let row = 0; row < counts.length; row++) counts[row] += spans[2 * row + 1] - spans[2 * row];
}

function addColumn({ words, stride }: PartnerRecords, values: Codes | Points, offset: number, rows: number): Values {
  const width = widthOf(values);
  const { buffer, byteOffset } = values.shape === 'code' ? values.codes : values.coordinates;
  copySpread(new Int32Array(buffer, byteOffset, width * rows), width, words.subarray(offset), stride);
  return values.shape === 'code'
    ? { ...values, codes: words.subarray(offset) }
    : { ...values, coordinates: new Float64Array(words.buffer, 4 * offset, (rows * stride - offset) / 2) };
}

function copySpread(from: Int32Array, width: number, to: Int32Array, stride: number): void {
  for (let at = 0, record = 0; at < from.length; record += stride) {
    for (let word = 0; word < width; word++) to[record + word] = from[at++];
  }
}

function addSets({ words, stride }: PartnerRecords, values: Sets, offset: number, itemPlaces: Int32Array): Values {
  const { spans, items } = values;
  const spread = { ...values, spans: words.subarray(offset), items: words };
  for (let row = 0; row < itemPlaces.length; row++) {
    let place = (words[row * stride + offset] = itemPlaces[row]);
    for (let at = spans[2 * row]; at < spans[2 * row + 1]; at++) words[place++] = items[at];
    words[row * stride + offset + 1] = itemPlaces[row] = place;
  }
  return spread;
}
