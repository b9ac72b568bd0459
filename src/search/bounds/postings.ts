import type { Sets } from '../../comparators/encoded.js';
import { type Kernel, LAYOUT } from './kernel.js';

export type ItemSets = Pick<Sets, 'spans' | 'items' | 'weights' | 'hashes'>;

const float = new Float32Array(1);
const floatAsWord = new Int32Array(float.buffer);

export function bitsOfFloat(value: number): number {
  float[0] = value;
  return floatAsWord[0];
}

export function itemCount({ spans }: ItemSets, rows: Int32Array): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += spans[2 * rows[i] + 1] - spans[2 * rows[i]];
  return count;
}

/** The inverted index of one tile, as kernel/items.ts reads it. */
export class Postings {
  private next = new Int32Array(0);

  /** `header` is where a tile says at which offset its postings lie. */
  constructor(
    private readonly sets: ItemSets,
    readonly header: number,
  ) {}

  byteCount(rows: Int32Array): number {
    const count = itemCount(this.sets, rows);
    return 4 * (2 + this.bucketsFor(count) + count);
  }

  /** Returns the offset past the last posting. */
  write({ words }: Kernel, tile: number, offset: number, rows: Int32Array): number {
    const { spans, items, weights } = this.sets;
    const buckets = this.bucketsFor(itemCount(this.sets, rows));
    const mask = buckets - 1;
    if (this.next.length < buckets) this.next = new Int32Array(buckets);
    const next = this.next.fill(0, 0, buckets);
    for (let i = 0; i < rows.length; i++) {
      for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) next[items[at] & mask]++;
    }

    const base = tile >>> 2;
    const starts = base + (offset >>> 2) + 1;
    let place = starts + buckets + 1;
    words[base + (this.header >>> 2)] = offset;
    words[starts - 1] = mask;
    for (let bucket = 0; bucket < buckets; bucket++) {
      const size = next[bucket];
      words[starts + bucket] = 4 * (place - base);
      next[bucket] = place;
      place += size;
    }
    words[starts + buckets] = 4 * (place - base);

    const rowMask = LAYOUT.MAX_ROWS - 1;
    const isWeighted = weights.length > 0;
    for (let i = 0; i < rows.length; i++) {
      for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) {
        // The row takes the lowest bits: below the item, or below its weight, which is rounded up for that.
        words[next[items[at] & mask]++] = isWeighted
          ? (bitsOfFloat(weights[at]) | rowMask) + 1 + i
          : Math.imul(items[at], LAYOUT.MAX_ROWS) + i;
      }
    }
    return 4 * (place - base);
  }

  private bucketsFor(count: number): number {
    return 2 ** Math.ceil(Math.log2(Math.max(1, Math.min(this.sets.hashes.length, 2 * count))));
  }
}
