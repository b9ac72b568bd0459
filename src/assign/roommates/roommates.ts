// Pairs within one side. As for two sides, a solver's prices steer the search for pairs that would improve on it. They
// prove that no more pairs can be made. Within a blossom they prove nothing, so there the search ends when it stops paying.
import { MISSING_CODE } from '../../comparators/encoded.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import { sharedArray } from '../../snapshot/shared-array.js';
import { type SideView, withDifferentCodes } from '../../snapshot/side-view.js';
import type { Candidates, Optimiser } from '../candidates.js';
import type { Edges } from '../graph.js';
import { bandsOf, type OnList } from '../pair-finder.js';
import { PAIR_BONUS } from '../transport.js';
import { Matching } from './matching.js';

/** Up to this many times the depth of a search, nodes are few enough to hold every pair, and the sum is the optimum. */
const LISTS_OF_ALL = 50;
/** A share of the sum that is not worth another round. */
const NEGLIGIBLE = 0.0005;

export class Roommates implements Optimiser {
  readonly holdsEveryPair: boolean;
  private readonly nodes: Int32Array;

  constructor(private readonly candidates: Candidates) {
    const { finder, capacities, depth } = candidates.problem;
    this.nodes = finder.nodesOf('left', (node) => capacities.max[node] > 0);
    this.holdsEveryPair = this.nodes.length <= LISTS_OF_ALL * depth;
  }

  async bestSum(leastScore: number): Promise<Edges> {
    const { candidates, nodes } = this;
    const depth = this.holdsEveryPair ? nodes.length : candidates.problem.depth;
    await candidates.search({ owners: nodes, partners: nodes, depth }, leastScore);
    for (let sumBefore = -Infinity; ;) {
      const matching = await this.solve(leastScore, 1);
      const pairs = matching.pairs();
      if (this.holdsEveryPair) return pairs;
      const sum = pairs.sum();
      const gain = await this.searchAcrossBlossoms(matching, leastScore, 1);
      if (gain <= NEGLIGIBLE * sum && Math.abs(sum - sumBefore) <= NEGLIGIBLE * sum) return pairs;
      await this.searchAtPrices(matching, leastScore, 1);
      sumBefore = sum;
    }
  }

  async mostPairs(leastScore: number, isEnough: (pairs: Edges) => boolean): Promise<Edges> {
    for (;;) {
      const matching = await this.solve(leastScore, 0);
      const pairs = matching.pairs();
      if (isEnough(pairs) || this.holdsEveryPair) return pairs;
      if ((await this.searchAcrossBlossoms(matching, leastScore, 0)) === 0) return pairs;
    }
  }

  private async solve(leastScore: number, scoreWeight: 0 | 1): Promise<Matching> {
    const matching = new Matching(this.candidates.graph(leastScore), scoreWeight);
    await this.candidates.run(matching.solve());
    return matching;
  }

  /** Returns the most that pairs of two blossoms can add to the sum. One more pair counts for more than any sum. */
  private async searchAcrossBlossoms(matching: Matching, leastScore: number, scoreWeight: 0 | 1): Promise<number> {
    const { rows } = this.candidates.problem.finder;
    const blossomOf = sharedArray(
      Int32Array,
      rows.reduce((most, row) => Math.max(most, row + 1), 0),
    ).fill(MISSING_CODE);
    const codes = new Map<number, number>();
    for (const node of this.nodes) {
      const top = matching.blossoms.topOf(node);
      if (top === node) continue;
      if (!codes.has(top)) codes.set(top, codes.size);
      blossomOf[rows[node]] = codes.get(top)!;
    }
    const apart = (view: SideView): SideView =>
      withDifferentCodes(view, { shape: 'code', codes: blossomOf, hashes: Int32Array.from(codes.values()) });

    let gain = 0;
    await this.searchAtPrices(matching, leastScore, scoreWeight, apart, (node, partners, scores) => {
      // Prices are in half millionths, and each pair is met from both ends.
      gain -=
        partners.reduce((least, partner, at) => Math.min(least, matching.slackOf(node, partner, scores[at])), 0) / 4;
    });
    return gain;
  }

  private async searchAtPrices(
    matching: Matching,
    leastScore: number,
    scoreWeight: 0 | 1,
    adapt?: (view: SideView) => SideView,
    onList?: OnList,
  ): Promise<void> {
    const { finder, depth } = this.candidates.problem;
    const prices = Float64Array.from({ length: finder.nodes }, (_, node) => Math.floor(matching.priceOf(node) / 2));
    for (const band of bandsOf(this.nodes, prices)) {
      const owners = this.nodes.filter((node) => prices[node] + band.lowest < PAIR_BONUS + scoreWeight * SCORE_UNIT);
      const query = { owners, partners: band.nodes, depth, adapt, priceOf: (node: number) => prices[node] };
      await this.candidates.search(query, leastScore, onList);
    }
  }
}
