import { SCORE_UNIT } from '../lists/chunk.js';
import type { Optimiser } from './candidates.js';
import type { Edges } from './graph.js';
import type { Capacities } from './transport.js';

/** The highest lowest score that costs no pair and no minimum, by bisection; then the greatest sum at or above it. */
export async function fairestPairs(optimiser: Optimiser, { min }: Capacities): Promise<Edges> {
  const best = await optimiser.bestSum(0);
  const minimumsMet = (pairs: Edges): number =>
    pairs.loads(min.length).reduce((met, load, node) => met + Math.min(load, min[node]), 0);
  const wanted = minimumsMet(best);
  const isEnough = (pairs: Edges): boolean => pairs.length === best.length && minimumsMet(pairs) === wanted;

  const first = lowestOf(best);
  let [reached, beyond] = [first, SCORE_UNIT + 1];
  // The lowest score is often a node's best, so the next one up is tried first.
  for (let tried = reached + 1; tried < beyond && tried > reached; tried = Math.ceil((reached + beyond) / 2)) {
    const pairs = await optimiser.mostPairs(tried, isEnough);
    if (isEnough(pairs)) reached = lowestOf(pairs);
    else beyond = tried;
  }
  return reached === first ? best : optimiser.bestSum(reached);
}

function lowestOf(pairs: Edges): number {
  let lowest = SCORE_UNIT;
  pairs.forEach((_a, _b, score) => (lowest = Math.min(lowest, score)));
  return lowest;
}
