import type { Side } from '../core/node-table.js';
import { type ListChunk, SCORE_UNIT } from '../lists/chunk.js';
import { PRICE_RANGE, type PricedSearch } from '../search/priced-search.js';
import { inIdOrder } from '../search/sort-rows.js';
import { type SideView, withPartnersListing } from '../snapshot/side-view.js';

/** Owners are sampled down to this many for each partner's fair share, which fixes its exposure to about a fifth. */
const SAMPLED_SHARE = 25;
/** Clear of rounding, and too little to matter otherwise. */
const MARGIN = SCORE_UNIT / 1000;
const DEEPEST = 1000;

/** What the owners do at some prices. */
export interface Demand {
  /** By owner: the score less price at which its list ends. */
  cuts: Float64Array;
  /** By partner: the lists that it is in. */
  exposure: Int32Array;
  /** The mean exposure. */
  fairShare: number;
}

/** One side's lists, as prices on their partners would make them. */
export class Market {
  private readonly toPartners: SideView;
  private readonly toOwners: SideView;

  /** The threshold plays no part, since it will apply to the score with the allowances in it. */
  constructor(
    private readonly search: PricedSearch,
    side: Side,
  ) {
    const { snapshot } = search;
    const view = snapshot.view(side);
    const sampled = Math.ceil((SAMPLED_SHARE * view.livePartners.length) / snapshot.model.topK);
    const owners = inIdOrder(snapshot.nodes[side].liveRows(), view.ownerHashes).slice(0, sampled).sort();
    this.toPartners = { ...view, leastScore: 0 };
    this.toOwners = {
      ...withPartnersListing(snapshot.view(snapshot.partnerSide(side))),
      leastScore: 0,
      livePartners: owners,
    };
  }

  get partners(): Int32Array {
    return this.toPartners.livePartners;
  }

  async demandAt(given: Float64Array): Promise<Demand> {
    const [{ topK }, owners] = [this.search.snapshot.model, this.toOwners.livePartners];
    const prices = withinRange(given, this.partners);
    const cuts = new Float64Array(this.toPartners.ownerHashes.length / 2);
    const exposure = new Int32Array(prices.length);
    const priceOf = (row: number): number => prices[row];
    for await (const chunk of this.search.lists({ view: this.toPartners, owners, depth: topK + 1, priceOf })) {
      const { offsets, partners } = chunk;
      chunk.owners.forEach((owner, list) => {
        cuts[owner] = valueAfter(topK, chunk, list, prices);
        const end = Math.min(offsets[list + 1], offsets[list] + topK);
        for (let at = offsets[list]; at < end; at++) exposure[partners[at]]++;
      });
    }
    const fairShare = exposure.reduce((sum, lists) => sum + lists, 0) / this.partners.length;
    return { cuts: withinRange(cuts, owners), exposure, fairShare };
  }

  /** For each partner in `wanted` whom anyone accepts, the price at which that many owners would list it. */
  async pricesFor(wanted: ReadonlyMap<number, number>, { cuts }: Demand): Promise<Map<number, number>> {
    const depthOf = (lists: number): number => Math.min(DEEPEST, Math.ceil(lists)) + 1;
    // A few large sets of twins want far more than the rest, and are searched apart.
    const least = [...wanted.values()].reduce((fewest, lists) => Math.min(fewest, lists), Infinity);
    const prices = new Map<number, number>();
    for (const wantsMore of [false, true]) {
      const owners = Int32Array.from(wanted.keys()).filter((row) => wanted.get(row)! > least === wantsMore);
      const depth = owners.reduce((most, row) => Math.max(most, depthOf(wanted.get(row)!)), 1);
      for await (const chunk of this.search.lists({
        view: this.toOwners,
        owners,
        depth,
        priceOf: (row) => cuts[row],
      })) {
        chunk.owners.forEach((partner, list) => {
          const price = valueAfter(wanted.get(partner)!, chunk, list, cuts);
          if (!Number.isNaN(price)) prices.set(partner, price);
        });
      }
    }
    return prices;
  }
}

/** The score less price midway between a list's entry at `rank`, from 1, and the next. NaN for an empty list. */
function valueAfter(
  rank: number,
  { offsets, partners, scores }: ListChunk,
  list: number,
  prices: Float64Array,
): number {
  const [first, length] = [offsets[list], offsets[list + 1] - offsets[list]];
  if (length === 0) return NaN;
  const valueAt = (index: number): number => scores[first + index] - prices[partners[first + index]];
  const place = rank - 0.5;
  const index = Math.floor(place);
  if (index + 1 >= length) return valueAt(length - 1) - MARGIN;
  return Math.round(valueAt(index) + (place - index) * (valueAt(index + 1) - valueAt(index)));
}

export function medianOf(values: Float64Array, rows: Int32Array): number {
  const known = Float64Array.from(rows, (row) => values[row]).filter(Number.isFinite);
  return known.sort()[known.length >> 1] ?? 0;
}

/** As far from their median as one search can take. NaN becomes the median. */
export function withinRange(values: Float64Array, rows: Int32Array): Float64Array {
  const median = medianOf(values, rows);
  const [low, high] = [median - PRICE_RANGE / 2, median + PRICE_RANGE / 2];
  return values.map((value) => (Number.isNaN(value) ? median : Math.max(low, Math.min(high, value))));
}
