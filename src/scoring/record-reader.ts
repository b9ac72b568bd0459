import type { ViewedField } from '../snapshot/side-view.js';
import { type PartnerRecords, widthOf } from './partner-records.js';

const CACHE_LINE_WORDS = 16;

/** Lets comparators read records as they read columns: they are given each partner's place there, instead of its row. */
export class RecordReader {
  /** For the columns of each width, the places of the partners last fetched. */
  private readonly batches: { width: number; places: Int32Array }[];
  /** Only so that the loads which fetch records are not optimised away. */
  fetched = 0;

  constructor(
    private readonly records: PartnerRecords,
    batchSize: number,
  ) {
    const widths = new Set(Array.from(records.spread.keys(), widthOf));
    this.batches = Array.from(widths, (width) => ({ width, places: new Int32Array(batchSize) }));
  }

  /** The field as it reads the records, and where `fetch` leaves its places; or undefined if it is not in them. */
  reading({ field, directions }: ViewedField): { viewed: ViewedField; places: Int32Array } | undefined {
    const { spread } = this.records;
    if (!directions.every(({ theirs }) => spread.has(theirs))) return undefined;
    const redirected = directions.map((operands) => ({ ...operands, theirs: spread.get(operands.theirs)! }));
    const { places } = this.batches.find(({ width }) => width === widthOf(directions[0].theirs))!;
    return { viewed: { field, directions: redirected }, places };
  }

  /** Brings the partners' records into the cache, and notes their places. */
  fetch(partners: Int32Array, count: number): void {
    const { words, stride } = this.records;
    const middle = Math.min(CACHE_LINE_WORDS, stride - 1);
    // A loop that stores nothing lets the processor wait for many cache lines at once.
    let fetched = 0;
    for (let i = 0; i < count; i++) {
      const at = partners[i] * stride;
      fetched |= words[at] | words[at + middle] | words[at + stride - 1];
    }
    this.fetched = fetched;
    for (const { width, places } of this.batches) {
      const step = stride / width;
      for (let i = 0; i < count; i++) places[i] = Math.imul(partners[i], step);
    }
  }
}
