import type { AddSimilarities } from '../comparators/comparator.js';
import type { SideView, ViewedField } from '../snapshot/side-view.js';
import { SCORE_UNIT } from '../tables/list-chunk.js';
import { SCORE_BATCH, Scorer, similaritiesOf, type Take, totalWeightOf } from './scorer.js';

/** Setting up the kernel costs about as much as sifting for this many nodes. */
export const FEW_OWNERS = 24;
/** In millionths: more than a score's rounding, and than summing its fields in another order can change. */
const MARGIN = 1;

/** About how long a field takes for a pair, beside a category. */
function costOf({ directions: [{ theirs }] }: ViewedField): number {
  if (theirs.shape === 'code') return 1;
  return theirs.shape === 'point' ? 0.5 + theirs.width : 6;
}

/**
 * Scans all partners for a few nodes, with no set-up. It adds the cheap fields first, and drops a partner as soon as
 * the remaining fields could not lift it to the score that it needs. The reference scorer scores those that are left.
 */
export class Sieve {
  private readonly scorer: Scorer;
  /** `remaining` is the weight of the fields after each; `sifts`, whether to drop partners after it. */
  private readonly steps: { add: AddSimilarities; weight: number; remaining: number; sifts: boolean }[];
  private readonly rows = new Int32Array(SCORE_BATCH);
  private readonly surpluses = new Float64Array(SCORE_BATCH);

  constructor(private readonly view: SideView) {
    this.scorer = new Scorer(view);
    const fields = view.fields.toSorted((a, b) => b.field.weight / costOf(b) - a.field.weight / costOf(a));
    const perWeight = SCORE_UNIT / totalWeightOf(view);
    let remaining = SCORE_UNIT;
    this.steps = fields.slice(0, -1).map((viewed, index) => {
      const weight = viewed.field.weight * perWeight;
      remaining -= weight;
      return {
        add: similaritiesOf(viewed),
        weight,
        remaining,
        sifts: remaining < 0.6 * SCORE_UNIT && costOf(fields[index + 1]) > 1,
      };
    });
    this.steps.length = this.steps.findLastIndex(({ sifts }) => sifts) + 1;
  }

  /** Passes on, in batches, the eligible partners that may reach `leastScores`: one for each row, or one for all. */
  scan(owner: number, leastScores: Int32Array | { readonly leastScore: number }, take: Take): void {
    const { rows, surpluses, scorer } = this;
    const { livePartners } = this.view;
    for (let from = 0; from < livePartners.length; from += SCORE_BATCH) {
      let count = Math.min(SCORE_BATCH, livePartners.length - from);
      rows.set(livePartners.subarray(from, from + count));
      if (leastScores instanceof Int32Array) for (let i = 0; i < count; i++) surpluses[i] = -leastScores[rows[i]];
      else surpluses.fill(-leastScores.leastScore);

      for (const { add, weight, remaining, sifts } of this.steps) {
        add(owner, rows, count, weight, surpluses);
        if (sifts) count = sift(rows, surpluses, count, -remaining - MARGIN);
      }
      take(rows, scorer.scores, scorer.scoreEligible(owner, rows, count));
    }
  }
}

function sift(rows: Int32Array, surpluses: Float64Array, count: number, least: number): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    if (surpluses[i] < least) continue;
    rows[kept] = rows[i];
    surpluses[kept++] = surpluses[i];
  }
  return kept;
}
