import { inSlices, type Steps } from '../core/long-work/steps.js';
import { Edges, Graph } from './graph.js';
import type { OnList, PairFinder, PairQuery } from './pair-finder.js';
import type { Capacities } from './transport.js';

export interface Problem {
  finder: PairFinder;
  /** What the kept pairs leave. */
  capacities: Capacities;
  /** Each node's kept partners, who are not chosen again. */
  kept: ReadonlyMap<number, readonly number[]>;
  /** The partners that a search asks for, for each place. It changes the time taken, and not the optimum. */
  depth: number;
  signal?: AbortSignal;
  onSearch(): void;
}

/** The pairs that searches have found so far: the few of all pairs that a solver gets to see. */
export class Candidates {
  private readonly edges = new Edges();

  constructor(readonly problem: Problem) {}

  graph(leastScore: number): Graph {
    const { nodes } = this.problem.finder;
    this.edges.deduplicate(nodes);
    return new Graph(nodes, this.edges, leastScore);
  }

  /** Adds the pairs of these lists that score at least `leastScore`. */
  async search(query: PairQuery, leastScore: number, onList?: OnList): Promise<void> {
    await openLists(this.problem, query, leastScore, (owner, partners, scores, isWhole) => {
      partners.forEach((partner, at) => this.edges.add(owner, partner, scores[at]));
      onList?.(owner, partners, scores, isWhole);
    });
  }

  run<Value>(steps: Steps<Value>): Promise<Value> {
    return inSlices(steps, this.problem.signal);
  }
}

/** Lists without their kept pairs. */
export async function openLists(problem: Problem, query: PairQuery, leastScore: number, onList: OnList): Promise<void> {
  const { finder, kept } = problem;
  const depth = query.depth + query.owners.reduce((most, owner) => Math.max(most, kept.get(owner)?.length ?? 0), 0);
  const adapt: PairQuery['adapt'] = (view) => ({
    ...(query.adapt?.(view) ?? view),
    leastScore: Math.max(view.leastScore, leastScore),
  });
  await finder.lists({ ...query, depth, adapt }, (owner, partners, scores, isWhole) => {
    const taken = kept.get(owner);
    const isOpen = (_: number, at: number): boolean => !taken!.includes(partners[at]);
    if (taken) onList(owner, partners.filter(isOpen), scores.filter(isOpen), isWhole);
    else onList(owner, partners, scores, isWhole);
  });
  problem.onSearch();
}

/** Makes the best pairs of those that score at least `leastScore`, again and again from what it has found so far. */
export interface Optimiser {
  /** As many pairs as can be made, then as much of the minimums, then the greatest sum. */
  bestSum(leastScore: number): Promise<Edges>;
  /** The first two alone. It may stop as soon as `isEnough`. */
  mostPairs(leastScore: number, isEnough: (pairs: Edges) => boolean): Promise<Edges>;
}
