// The optimum over all pairs of two sides, without holding them: solve on a few candidates, search at the solver's prices
// for pairs that would improve on it, and repeat. When no search finds one, the prices prove the optimum.
import { SCORE_UNIT } from '../lists/chunk.js';
import type { Candidates, Optimiser } from './candidates.js';
import type { Edges } from './graph.js';
import { bandsOf, type OnList } from './pair-finder.js';
import { type Capacities, PAIR_BONUS, Transport } from './transport.js';

/** While more of the left nodes than this could do better, the right ones search too, since the left ones' lists overlap. */
const MANY_IMPROVABLE = 0.01;

export class TwoSides implements Optimiser {
  private readonly lefts: Int32Array;
  private readonly rights: Int32Array;
  /** How many left nodes a right one takes, on average. */
  private readonly share: number;
  private counter: Transport | undefined;

  constructor(
    private readonly candidates: Candidates,
    private readonly capacities: Capacities = candidates.problem.capacities,
  ) {
    const hasRoom = (node: number): boolean => capacities.max[node] > 0;
    const { finder } = candidates.problem;
    [this.lefts, this.rights] = [finder.nodesOf('left', hasRoom), finder.nodesOf('right', hasRoom)];
    this.share = Math.ceil(this.placesOf(this.lefts) / Math.max(1, this.rights.length));
  }

  async bestSum(leastScore: number): Promise<Edges> {
    const transport = new Transport(this.capacities, 1);
    await this.seed(transport, leastScore);
    return this.optimise(transport, leastScore, () => false);
  }

  mostPairs(leastScore: number, isEnough: (pairs: Edges) => boolean): Promise<Edges> {
    return this.optimise((this.counter ??= new Transport(this.capacities, 0)), leastScore, isEnough);
  }

  /** Both sides' lists. Where the right ones end is a first guess at their prices, without which popular partners are slow. */
  private async seed({ prices }: Transport, leastScore: number): Promise<void> {
    const { candidates, lefts, rights } = this;
    const { depth } = candidates.problem;
    await candidates.search({ owners: lefts, partners: rights, depth: depth + this.mostOf(lefts) - 1 }, leastScore);
    const guess: OnList = (right, _, scores) => void (prices[right] = scores.at(-1) ?? 0);
    await candidates.search({ owners: rights, partners: lefts, depth: depth * this.share }, leastScore, guess);

    // Only a node that will be full has a price.
    const spare = Math.max(0, 1 - this.placesOf(lefts) / this.placesOf(rights));
    const free = Float64Array.from(rights, (right) => prices[right]).sort()[Math.floor(spare * (rights.length - 1))];
    for (const right of rights) prices[right] = Math.max(0, prices[right] - free);
  }

  private async optimise(
    transport: Transport,
    leastScore: number,
    isEnough: (pairs: Edges) => boolean,
  ): Promise<Edges> {
    const { candidates, lefts, rights } = this;
    const { depth } = candidates.problem;
    for (;;) {
      await candidates.run(transport.solve(candidates.graph(leastScore)));
      const pairs = transport.pairs();
      if (isEnough(pairs)) return pairs;

      // Only a used pair may rightly be worth more than its prices, so a longer list shows any other that is.
      let improvable = 0;
      await this.searchAtPrices(
        transport,
        lefts,
        rights,
        depth + this.mostOf(lefts),
        leastScore,
        (left, partners, scores) => {
          const improves = (right: number, at: number): boolean =>
            transport.gainOf(left, right, scores[at]) > 0 && !transport.isUsed(left, right);
          if (partners.some(improves)) improvable++;
        },
      );
      if (improvable === 0) return pairs;
      if (improvable > MANY_IMPROVABLE * lefts.length)
        await this.searchAtPrices(transport, rights, lefts, depth * this.share, leastScore);
    }
  }

  private async searchAtPrices(
    { prices, scoreWeight }: Transport,
    owners: Int32Array,
    partners: Int32Array,
    depth: number,
    leastScore: number,
    onList?: OnList,
  ): Promise<void> {
    for (const band of bandsOf(partners, prices)) {
      const hopeful = owners.filter((owner) => prices[owner] + band.lowest < PAIR_BONUS + scoreWeight * SCORE_UNIT);
      const query = { owners: hopeful, partners: band.nodes, depth, priceOf: (node: number) => prices[node] };
      await this.candidates.search(query, leastScore, onList);
    }
  }

  private placesOf(nodes: Int32Array): number {
    return nodes.reduce((places, node) => places + this.capacities.max[node], 0);
  }

  private mostOf(nodes: Int32Array): number {
    return nodes.reduce((most, node) => Math.max(most, this.capacities.max[node]), 1);
  }
}
