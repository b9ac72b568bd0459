// An assignment says who is paired with whom. Each node has some *places*, and a pair takes one of each of its two nodes.
// Any pair may be chosen that passes the rules both ways, is not excluded, and scores above the threshold.
import type { Side } from '../core/node-table.js';
import { Scorer } from '../scoring/scorer.js';
import { type PricedOptions, PricedSearch } from '../search/priced-search.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { Candidates, type Problem } from './candidates.js';
import { fairestPairs } from './fair.js';
import { Edges } from './graph.js';
import { explainOpenPlaces, type Obstacle, type OpenPlaces } from './open-places.js';
import { PairFinder } from './pair-finder.js';
import { Roommates } from './roommates/roommates.js';
import { joinPairs } from './roommates/trios.js';
import { stablePairs } from './stable.js';
import type { Capacities } from './transport.js';
import { TwoSides } from './two-sides.js';

export type Goal = 'total' | 'fair' | 'stable';

const DEPTH = 10;

/** Nodes are rows. In a symmetric group all are left ones, with a `max` of 0 or 1. */
export interface AssignRequest {
  goal: Goal;
  maxOf(side: Side, row: number): number;
  /** Of a right node. Its maximum lowers it. */
  minOf(row: number): number;
  /** Distinct pairs of a left row and a right one, which stand whatever they score. */
  kept: readonly (readonly [number, number])[];
  /** In a symmetric group, whether a node that is left over joins a pair. */
  makesTrios?: boolean;
  /** Whether to work out `fillingRightMax`. */
  triesRightMax?: boolean;
  /** See `Problem.depth`. */
  depth?: number;
}

export interface AssignedPair {
  left: number;
  right: number;
  /** In millionths. */
  score: number;
  isKept: boolean;
}

/** It depends on neither row order nor threads. */
export interface Decision {
  /** In a symmetric group, each pair once. */
  pairs: AssignedPair[];
  /** The left rows with places left open, and an obstacle for each such place. */
  open: { row: number; obstacles: Obstacle[] }[];
  /** How many left nodes have a partner who scores as well as any that they could have had. */
  firstChoices: number;
  /** The least maximum for all right nodes that would fill the places left open by full partners, if there are any. */
  fillingRightMax?: number;
  /** `near`: no more pairs can be made, but their sum is not proven the greatest. `none`: the search was by LSH. */
  proof: 'optimal' | 'near' | 'none';
}

export async function assign(
  snapshot: Snapshot,
  request: AssignRequest,
  options: PricedOptions & { onSearch?: () => void },
): Promise<Decision> {
  const search = new PricedSearch(snapshot, options);
  try {
    const finder = new PairFinder(search);
    const kept = keptPairs(finder, request);
    const candidates = new Candidates({
      finder,
      capacities: capacitiesLeftBy(kept, finder, request),
      kept: partnersIn(kept),
      depth: request.depth ?? DEPTH,
      signal: options.signal,
      onSearch: options.onSearch ?? (() => {}),
    });
    const { chosen, isOptimal } = await choosePairs(candidates, request.goal);
    if (request.makesTrios) {
      const joined = await candidates.run(
        joinPairs(finder, leftOver(candidates.problem, chosen), Edges.of(kept, chosen)),
      );
      joined.forEach((a, b, score) => chosen.add(a, b, score));
    }

    const pairs = Edges.of(kept, chosen);
    const open = await openPlacesOf(candidates.problem, chosen, partnersIn(pairs));
    return {
      pairs: [...inRows(finder, kept, true), ...inRows(finder, chosen, false)],
      open: open.map(({ node, obstacles }) => ({ row: finder.rows[node], obstacles })),
      firstChoices: await countFirstChoices(finder, request, pairs),
      fillingRightMax: request.triesRightMax
        ? await fillingRightMax(candidates, request, kept, chosen, open)
        : undefined,
      // A model that asks for LSH gets no proof at any size, though a small search may have been exact.
      proof: !search.isExact || snapshot.model.search === 'lsh' ? 'none' : isOptimal ? 'optimal' : 'near',
    };
  } finally {
    await search.close();
  }
}

async function choosePairs(candidates: Candidates, goal: Goal): Promise<{ chosen: Edges; isOptimal: boolean }> {
  const { problem } = candidates;
  if (goal === 'stable') return { chosen: await stablePairs(problem), isOptimal: true };
  const roommates = problem.finder.search.snapshot.model.bipartite ? undefined : new Roommates(candidates);
  const optimiser = roommates ?? new TwoSides(candidates);
  const chosen = await (goal === 'fair' ? fairestPairs(optimiser, problem.capacities) : optimiser.bestSum(0));
  return { chosen, isOptimal: roommates?.holdsEveryPair ?? true };
}

function keptPairs(finder: PairFinder, { kept }: AssignRequest): Edges {
  const scorer = new Scorer(finder.viewOf('left'));
  const partnerSide = finder.search.snapshot.partnerSide('left');
  const pairs = new Edges();
  for (const [left, right] of kept) {
    scorer.score(left, Int32Array.of(right), 1);
    pairs.add(finder.nodeOf('left', left), finder.nodeOf(partnerSide, right), scorer.scores[0]);
  }
  return pairs;
}

function capacitiesLeftBy(
  kept: Edges,
  finder: PairFinder,
  request: Pick<AssignRequest, 'maxOf' | 'minOf'>,
): Capacities {
  const { lefts, rows } = finder;
  const taken = kept.loads(finder.nodes);
  const max = rows.map((row, node) => Math.max(0, request.maxOf(finder.sideOf(node), row) - taken[node]));
  const min = rows.map((row, node) =>
    node < lefts ? 0 : Math.min(max[node], Math.max(0, request.minOf(row) - taken[node])),
  );
  return { lefts, min, max };
}

function partnersIn(pairs: Edges): Map<number, number[]> {
  const partners = new Map<number, number[]>();
  const add = (node: number, partner: number): unknown =>
    partners.get(node)?.push(partner) ?? partners.set(node, [partner]);
  pairs.forEach((a, b) => [add(a, b), add(b, a)]);
  return partners;
}

function leftOver({ finder, capacities }: Problem, chosen: Edges): Int32Array {
  const loads = chosen.loads(finder.nodes);
  return finder.nodesOf('left', (node) => loads[node] < capacities.max[node]);
}

function openPlacesOf(problem: Problem, chosen: Edges, partners: ReadonlyMap<number, number[]>): Promise<OpenPlaces[]> {
  const loads = chosen.loads(problem.finder.nodes);
  const wanted = Array.from(
    leftOver(problem, chosen),
    (node) => [node, problem.capacities.max[node] - loads[node]] as const,
  );
  return explainOpenPlaces(problem.finder, (node) => partners.get(node) ?? [], new Map(wanted));
}

function inRows({ rows }: PairFinder, edges: Edges, isKept: boolean): AssignedPair[] {
  const pairs: AssignedPair[] = [];
  edges.forEach((a, b, score) => pairs.push({ left: rows[a], right: rows[b], score, isKept }));
  return pairs;
}

async function countFirstChoices(finder: PairFinder, request: AssignRequest, pairs: Edges): Promise<number> {
  const best = new Int32Array(finder.nodes).fill(-1);
  pairs.forEach((a, b, score) => ([best[a], best[b]] = [Math.max(best[a], score), Math.max(best[b], score)]));
  const side = finder.search.snapshot.partnerSide('left');
  const owners = finder.nodesOf('left', (node) => best[node] >= 0);
  const partners = finder.nodesOf(side, (node) => request.maxOf(side, finder.rows[node]) > 0);
  let count = 0;
  await finder.lists(
    { owners, partners, depth: 1 },
    (node, _, scores) => void (count += Number(best[node] >= scores[0])),
  );
  return count;
}

/** Doubles the step from today's maximum until the places fill, and then halves it. */
async function fillingRightMax(
  candidates: Candidates,
  request: AssignRequest,
  kept: Edges,
  chosen: Edges,
  open: OpenPlaces[],
): Promise<number | undefined> {
  const { finder } = candidates.problem;
  const fillable = open.flatMap(({ obstacles }) => obstacles).filter(({ cause }) => cause === 'full').length;
  if (fillable === 0) return undefined;
  const isEnough = (pairs: Edges): boolean => pairs.length === chosen.length + fillable;
  const fills = async (most: number): Promise<boolean> => {
    const maxOf = (side: Side, row: number): number => (side === 'left' ? request.maxOf(side, row) : most);
    const capacities = capacitiesLeftBy(kept, finder, { maxOf, minOf: () => 0 });
    return isEnough(await new TwoSides(candidates, capacities).mostPairs(0, isEnough));
  };
  let [tooFew, step] = [request.maxOf('right', finder.rows[finder.lefts]), 1];
  for (; tooFew + step < finder.lefts && !(await fills(tooFew + step)); step *= 2) tooFew += step;
  for (let half = step >> 1; half > 0; half >>= 1) if (!(await fills(tooFew + half))) tooFew += half;
  return tooFew + 1;
}
