import { COMPARATORS } from '../comparators/registry.js';
import type { SideView, ViewedField } from '../snapshot/side-view.js';
import { ScoreFormula } from './formula.js';

const MOST_SCORES = 4096;

/** Undefined where the similarity does not come in a few steps. */
function possibleSimilarities({ field, directions }: ViewedField): readonly number[] | undefined {
  const steps = COMPARATORS[field.compare].steps?.concat(field.ifBlank ?? []);
  if (!steps || directions.length === 1) return steps;
  return steps.flatMap((forward) => steps.map((backward) => 0.5 * forward + 0.5 * backward));
}

/** Every score that a pair can have, in rising order, if they are few. Summed as the scorer sums. */
export function possibleScores(view: SideView): number[] | undefined {
  if (view.prices) return undefined;
  let sums = new Set([0]);
  for (const viewed of view.fields) {
    const similarities = possibleSimilarities(viewed);
    if (!similarities || sums.size > MOST_SCORES) return undefined;
    const { weight } = viewed.field;
    sums = new Set([...sums].flatMap((sum) => similarities.map((similarity) => sum + weight * similarity)));
  }
  const formula = new ScoreFormula(view);
  return Array.from(sums, (sum) => formula.scoreOf(sum)).sort((a, b) => a - b);
}
