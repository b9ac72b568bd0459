import type { AddSimilarities } from '../comparators/comparator.js';
import { COMPARATORS } from '../comparators/registry.js';
import type { SideView, ViewedField } from '../snapshot/side-view.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { addAgreements, type Agreement, MOST_AGREEMENTS } from './agreements.js';
import { ScoreFormula } from './formula.js';
import { SCORE_BATCH, Scorer, similaritiesOf, type Take } from './scorer.js';

/** Setting up the kernel costs about as much as MaxScore for this many nodes; or, with this many coordinates of vectors, that many. */
const FEW_OWNERS = 24;
const [MANY_COORDINATES, FEW_VECTOR_OWNERS] = [2e6, 3];
/** In millionths: more than a score's rounding, and than summing its fields in another order can change. */
const MARGIN = 1;

/** Up to this many owners are searched for by MaxScore. */
export function fewOwners({ fields, livePartners }: SideView): number {
  const widths = fields.map(({ directions: [{ theirs }] }) =>
    theirs.shape === 'point' && theirs.writes ? theirs.width : 0,
  );
  return livePartners.length * Math.max(0, ...widths) < MANY_COORDINATES ? FEW_OWNERS : FEW_VECTOR_OWNERS;
}

/** About how long a field takes for a pair, beside a category. */
function costOf({ directions: [{ theirs }] }: ViewedField): number {
  if (theirs.shape === 'code') return 1;
  return theirs.shape === 'point' ? 0.5 + theirs.width : 6;
}

interface Pass {
  add: AddSimilarities;
  /** In millionths of a score. */
  weight: number;
  cost: number;
}

/** Those that settle the most of a score for their cost come first. */
function passesOf(view: SideView): Pass[] {
  const formula = new ScoreFormula(view);
  const passes: Pass[] = [];
  const agreements: Agreement[] = [];
  for (const viewed of view.fields.toSorted((a, b) => b.field.weight - a.field.weight)) {
    const { field, directions } = viewed;
    const weight = formula.shareOf(field.weight) * SCORE_UNIT;
    const isCode = directions.length === 1 && !field.ifBlank && directions[0].theirs.shape === 'code';
    const bound = isCode ? COMPARATORS[field.compare].bound(field.fitted, directions[0]) : undefined;
    if (bound?.kind === 'equal') agreements.push({ ...bound, credit: Math.ceil(weight) });
    else passes.push({ add: similaritiesOf(viewed), weight, cost: costOf(viewed) });
  }
  while (agreements.length > 0) {
    const some = agreements.splice(0, MOST_AGREEMENTS);
    passes.push({ add: addAgreements(some), weight: some.reduce((sum, { credit }) => sum + credit, 0), cost: 1 });
  }
  return passes.sort((a, b) => b.weight / b.cost - a.weight / a.cost);
}

/**
 * MaxScore: scans all partners for a few nodes, with no set-up. It adds the cheap fields first, and drops a partner as soon as
 * the remaining fields could not lift it to the score that it needs. The reference scorer scores those that are left.
 */
export class MaxScore {
  private readonly scorer: Scorer;
  /** `remaining` is the weight of the fields after each; `prunes`, whether to drop partners after it. */
  private readonly steps: { add: AddSimilarities; weight: number; remaining: number; prunes: boolean }[];
  private readonly rows = new Int32Array(SCORE_BATCH);
  private readonly surpluses = new Float64Array(SCORE_BATCH);

  constructor(private readonly view: SideView) {
    this.scorer = new Scorer(view);
    const passes = passesOf(view);
    let remaining = passes.reduce((sum, { weight }) => sum + weight, 0);
    this.steps = passes.slice(0, -1).map(({ add, weight }, index) => {
      remaining -= weight;
      return { add, weight, remaining, prunes: remaining < 0.6 * SCORE_UNIT && passes[index + 1].cost > 1 };
    });
    this.steps.length = this.steps.findLastIndex(({ prunes }) => prunes) + 1;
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

      for (const { add, weight, remaining, prunes } of this.steps) {
        add(owner, rows, count, weight, surpluses);
        if (prunes) count = prune(rows, surpluses, count, -remaining - MARGIN);
      }
      take(rows, scorer.scores, scorer.scoreEligible(owner, rows, count));
    }
  }
}

function prune(rows: Int32Array, surpluses: Float64Array, count: number, least: number): number {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    // No branch, which would often be mispredicted. Surpluses fit in 32 bits, and cutting one short can only keep a row.
    const surplus = surpluses[i];
    rows[kept] = rows[i];
    surpluses[kept] = surplus;
    kept += 1 + ((surplus - least) >> 31);
  }
  return kept;
}
