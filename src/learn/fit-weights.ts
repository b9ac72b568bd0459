/** A known partner among its rivals: their similarities, a row of one for each field, and the known partner's first. */
export type Contest = Float64Array;

/** How far a weight may be expected to lie from the given one, in units of log odds. */
const SPREAD = 6;
const MOST_SWEEPS = 200;
const SETTLED = 1e-3;
/** Newton's step overshoots where the loss is nearly flat. */
const LONGEST_STEP = 1;
const FIRST_TEMPERATURE = 10;
const TEMPERATURE_SPREAD = 20;

/** The given weights, scaled to suit the contests. That changes no rank. */
export function scaleWeights(contests: Contest[], given: readonly number[]): number[] {
  const total = given.reduce((sum, weight) => sum + weight);
  const shares = given.map((weight) => weight / total);
  const scores = contests.map((contest) => sumsOf(contest, shares));
  const [temperature] = fitWeights(scores, [FIRST_TEMPERATURE], TEMPERATURE_SPREAD);
  return shares.map((share) => share * temperature);
}

/** The cross-entropy of a softmax over a contest: near 0 where the known partner wins by far. */
export function lossOf(contest: Contest, weights: readonly number[]): number {
  const logits = sumsOf(contest, weights);
  return Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - logits[0]), 0));
}

function sumsOf(contest: Contest, weights: readonly number[]): Float64Array {
  return Float64Array.from({ length: contest.length / weights.length }, (_, entry) =>
    weights.reduce((sum, weight, field) => sum + weight * contest[entry * weights.length + field], 0),
  );
}

/**
 * The weights, none below 0, with the least loss under a Gaussian prior around `centre`. That sum is convex, so Newton's
 * steps along one weight at a time find them.
 */
export function fitWeights(contests: Contest[], centre: readonly number[], spread = SPREAD): number[] {
  const [weights, width] = [[...centre], centre.length];
  const odds = contests.map((contest) => {
    const logits = sumsOf(contest, weights);
    const highest = logits.reduce((most, logit) => Math.max(most, logit));
    return logits.map((logit) => Math.exp(logit - highest));
  });
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > SETTLED; sweep++) {
    moved = 0;
    for (let field = 0; field < width; field++) {
      let [slope, curvature] = [(weights[field] - centre[field]) / spread ** 2, 1 / spread ** 2];
      contests.forEach((contest, at) => {
        let [total, first, second] = [0, 0, 0];
        for (let entry = 0; entry < odds[at].length; entry++) {
          const value = contest[entry * width + field];
          total += odds[at][entry];
          first += odds[at][entry] * value;
          second += odds[at][entry] * value * value;
        }
        slope += first / total - contest[field];
        curvature += second / total - (first / total) ** 2;
      });
      const step = Math.max(-weights[field], -LONGEST_STEP, Math.min(LONGEST_STEP, -slope / curvature));
      if (step === 0) continue;
      weights[field] += step;
      moved = Math.max(moved, Math.abs(step));
      contests.forEach((contest, at) => {
        for (let entry = 0; entry < odds[at].length; entry++)
          odds[at][entry] *= Math.exp(step * contest[entry * width + field]);
      });
    }
  }
  return weights;
}
