// Balance evens out how often nodes are listed. Each partner gets a price, which owners take off its score: a high one
// for a partner whom many want. Round by round, each price is set so that just a fair share of the owners would list
// that partner, given where their lists end. Taking off each node's own mean score is simpler, but can put a sparse row
// in most lists.
import { inSlices } from '../core/long-work/steps.js';
import type { Side } from '../core/node-table.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import type { PricedSearch } from '../search/priced-search.js';
import { findTwins, type Twins, twinsOf } from '../search/twins.js';
import { type Demand, Market, withinRange } from './market.js';

/** The first rounds price every partner. The others only correct the outliers, and leave the rest undisturbed. */
export const [FULL_ROUNDS, MOST_ROUNDS] = [4, 14];
/** An outlier is in under a tenth of its fair share of lists, or in over three times that. */
const [LEAST_SHARES, MOST_SHARES] = [0.1, 3];
const TOLERATED_OUTLIERS = 1 / 1000;
/** Sparse rows tie with many owners, so the price at which they would just be listed is not low enough. */
const UNDERCUT = SCORE_UNIT / 100;

/** Twins have one price, so that the order of ties still spreads them over the lists. */
interface Standing {
  twins: Int32Array;
  /** Their mean exposure, in fair shares. */
  shares: number;
  isOutlier: boolean;
}

/** The prices, by row, of the partners in one side's lists. They depend on neither row order nor threads. */
export async function fitPrices(search: PricedSearch, side: Side, onRound: () => void): Promise<Float64Array> {
  const { snapshot } = search;
  const market = new Market(search, side);
  const twins = await inSlices(findTwins(snapshot, snapshot.partnerSide(side)));
  let prices = new Float64Array(twins.groupOf.length);
  let best = { prices, loss: Infinity };
  for (let round = 0; ; round++, onRound()) {
    const demand = await market.demandAt(prices);
    // Where scores come in a few steps, a price moves whole ties at once, and a round can make things worse.
    const loss = lossOf(demand);
    if (loss < best.loss) best = { prices, loss };

    const standings = standingsOf(twins, demand);
    const outliers = standings.filter(({ isOutlier }) => isOutlier);
    const isEven = round > 0 && outliers.length <= TOLERATED_OUTLIERS * standings.length;
    if (isEven || round === MOST_ROUNDS) return withinRange(best.prices, market.partners);

    const moved = round < FULL_ROUNDS ? standings : outliers;
    const share = Math.max(1, demand.fairShare);
    const wanted = moved.map((standing): [number, number] => {
      const aim = round < FULL_ROUNDS ? 1 : standing.shares > 1 ? 2 : 0.5;
      // An owner lists at most topK of a set of twins.
      return [standing.twins[0], Math.max(1, aim * share) * Math.max(1, standing.twins.length / snapshot.model.topK)];
    });
    prices = repriced(prices, moved, await market.pricesFor(new Map(wanted), demand), demand);
  }
}

function standingsOf(twins: Twins, { exposure, fairShare }: Demand): Standing[] {
  const share = Math.max(1, fairShare);
  return Array.from(twins.leaders, (leader) => {
    const rows = twinsOf(twins, leader);
    const shares = rows.reduce((sum, row) => sum + exposure[row], 0) / rows.length / share;
    // Chance decides which twins are listed, so they need a higher mean for none to be left out.
    const least = fairShare < 1 ? 0 : rows.length > 1 ? Math.min(0.5, 3 / share) : LEAST_SHARES;
    return { twins: rows, shares, isOutlier: shares < least || shares > MOST_SHARES };
  });
}

function repriced(
  before: Float64Array,
  moved: readonly Standing[],
  offers: ReadonlyMap<number, number>,
  { fairShare }: Demand,
): Float64Array<ArrayBuffer> {
  const prices = before.slice();
  for (const { twins, shares } of moved) {
    const offer = offers.get(twins[0]);
    if (offer === undefined) continue;
    const price = shares > MOST_SHARES ? offer + 1 : offer - Math.round(UNDERCUT * Math.max(0, 1 - 2 * shares));
    // With too few places for all, those who are in several lists make room, and nobody is pushed in.
    for (const row of twins) prices[row] = fairShare < 1 ? Math.max(0, price) : price;
  }
  return prices;
}

/** Being in no list counts most, then being in far too many, and then any unevenness. In whole numbers, for any row order. */
function lossOf({ exposure, fairShare }: Demand): number {
  const share = Math.max(1, fairShare);
  return exposure.reduce((loss, lists) => {
    const shares = lists / share;
    return loss + Math.round(1e6 * (Number(lists === 0) + Math.max(0, shares - MOST_SHARES) ** 2 + shares ** 2 / 100));
  }, 0);
}
