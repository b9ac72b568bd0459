import type { Side } from '../core/node-table.js';
import { type ListChunk, SCORE_UNIT } from '../lists/chunk.js';
import { sharedArray } from '../snapshot/shared-array.js';
import type { SideView } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { openSearch, type SearchOptions } from './search.js';
import { streamLists } from './stream-lists.js';
import { startThreads, type ThreadPool } from './thread-pool.js';

/** The most by which the prices of one search may differ. A list's order keys have room for a few times as much. */
export const PRICE_RANGE = 2 * SCORE_UNIT;
/** Fewer nodes are searched before threads would have started. */
const MANY_NODES = 4000;

export interface PricedQuery {
  /** Says whose lists are wanted, of which partners, under which checks and above which score. */
  view: SideView;
  owners: Int32Array;
  depth: number;
  /** In whole millionths. */
  priceOf?: (partner: number) => number;
}

export interface PricedOptions extends Pick<SearchOptions, 'threads' | 'inline' | 'memoryBytes' | 'signal'> {
  /** Hears how many lists each chunk holds. */
  onLists?: (count: number) => void;
}

/** Searches one snapshot again and again, on the same threads, for the best partners by score less price. */
export class PricedSearch {
  /** Whether every list so far is exact. */
  isExact = true;
  private pool: Promise<ThreadPool> | undefined;

  constructor(
    readonly snapshot: Snapshot,
    private readonly options: PricedOptions,
  ) {}

  /** The lists are in the order of score less price, and hold the scores themselves. */
  async *lists({ view, owners, depth, priceOf }: PricedQuery): AsyncGenerator<ListChunk> {
    if (owners.length === 0 || view.livePartners.length === 0) return;
    const { snapshot, options } = this;
    const side: Side = view.side;
    const priced = priceOf ? withPrices(view, priceOf) : view;
    const inline = options.inline || snapshot.nodes.left.size + snapshot.nodes.right.size < MANY_NODES;
    const pool = inline ? undefined : await (this.pool ??= startThreads(options.threads));
    const search = await openSearch(snapshot, { ...options, depth, sides: [side], view: priced, inline, pool });
    this.isExact &&= search.plan.method === 'exact';

    const prices = priced.prices?.of;
    for await (const chunk of streamLists(search, side, owners, options)) {
      const { partners, scores } = chunk;
      if (prices) for (let at = 0; at < scores.length; at++) scores[at] += prices[partners[at]];
      options.onLists?.(chunk.owners.length);
      yield chunk;
    }
  }

  async close(): Promise<void> {
    await (await this.pool)?.close();
  }
}

function withPrices(view: SideView, priceOf: (partner: number) => number): SideView {
  const { livePartners, leastScore } = view;
  const lowest = livePartners.reduce((least, row) => Math.min(least, priceOf(row)), Infinity);
  const highest = livePartners.reduce((most, row) => Math.max(most, priceOf(row) - lowest), 0);
  if (highest > PRICE_RANGE) throw new RangeError(`Prices differ by ${highest}.`);
  if (highest === 0) return view;
  const of = sharedArray(Int32Array, view.partnerHashes.length / 2);
  for (const row of livePartners) of[row] = priceOf(row) - lowest;
  return { ...view, leastScore: leastScore - highest, prices: { of, highest, leastScore } };
}
