import type { AddSimilarities } from '../comparators/comparator.js';
import { COMPARATORS } from '../comparators/registry.js';
import { RULES } from '../rules/registry.js';
import type { Prices, SideView, ViewedCheck, ViewedField } from '../snapshot/side-view.js';
import { blanksOf, withBlanks } from './blanks.js';
import { ScoreFormula } from './formula.js';

/** The most partners that one call scores: as many as a tile of the kernel holds. */
export const SCORE_BATCH = 4096;

/** Receives a batch of scored partners. The arrays are reused for the next. */
export type Take = (rows: Int32Array, scores: Int32Array, count: number) => void;

export function similaritiesOf({ field, directions }: ViewedField): AddSimilarities {
  const [forward, backward] = directions.map((operands) =>
    withBlanks(COMPARATORS[field.compare].similarities(field.fitted, operands), blanksOf(field, operands)),
  );
  if (!backward) return forward;
  // The mean comes before the weight, so that the pair's score rounds alike in both lists.
  let means = new Float64Array(SCORE_BATCH);
  return (owner, partners, count, weight, sums) => {
    if (means.length < count) means = new Float64Array(count);
    means.fill(0, 0, count);
    forward(owner, partners, count, 0.5, means);
    backward(owner, partners, count, 0.5, means);
    for (let i = 0; i < count; i++) sums[i] += weight * means[i];
  };
}

export function testOf({ rule, wisher, owners, partners }: ViewedCheck): (owner: number, partner: number) => boolean {
  if (wisher === 'owner') return RULES[rule.rule].accepts(rule, owners, partners);
  const accepts = RULES[rule.rule].accepts(rule, partners, owners);
  return (owner, partner) => accepts(partner, owner);
}

/** The one reference scorer, which defines a score. */
export class Scorer {
  /** Of the last call, in millionths. */
  readonly scores: Int32Array = new Int32Array(SCORE_BATCH);
  private readonly sums = new Float64Array(SCORE_BATCH);
  private readonly fields: { weight: number; add: AddSimilarities }[];
  private readonly tests: ((owner: number, partner: number) => boolean)[];
  private readonly formula: ScoreFormula;
  private readonly prices: Prices | undefined;

  constructor(view: SideView) {
    this.fields = view.fields.map((viewed) => ({ weight: viewed.field.weight, add: similaritiesOf(viewed) }));
    this.tests = view.checks.map(testOf);
    this.prices = view.prices;
    this.formula = new ScoreFormula(view);
  }

  /** Moves the partners that pass every rule to the front, scores them, and returns how many they are. */
  scoreEligible(owner: number, partners: Int32Array, count: number): number {
    let eligible = count;
    for (const test of this.tests) {
      let kept = 0;
      for (let i = 0; i < eligible; i++) if (test(owner, partners[i])) partners[kept++] = partners[i];
      eligible = kept;
    }
    this.score(owner, partners, eligible);
    return this.prices ? this.charge(this.prices, partners, eligible) : eligible;
  }

  /** Drops the partners under the threshold, and takes their prices off the others' scores. */
  private charge({ of, leastScore }: Prices, partners: Int32Array, count: number): number {
    const { scores } = this;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      if (scores[i] < leastScore) continue;
      scores[kept] = scores[i] - of[partners[i]];
      partners[kept++] = partners[i];
    }
    return kept;
  }

  /** Scores up to `SCORE_BATCH` partners, whatever the rules and prices say. */
  score(owner: number, partners: Int32Array, count: number): void {
    const { sums, scores, formula } = this;
    for (const { weight, add } of this.fields) add(owner, partners, count, weight, sums);
    for (let i = 0; i < count; i++) {
      scores[i] = formula.scoreOf(sums[i]);
      sums[i] = 0;
    }
  }

  /** Scores any number of partners, and passes on each batch of eligible ones. */
  scoreAll(owner: number, partners: Int32Array, take: Take): void {
    const batch = new Int32Array(Math.min(SCORE_BATCH, partners.length));
    for (let from = 0; from < partners.length; from += SCORE_BATCH) {
      const rows = partners.subarray(from, from + SCORE_BATCH);
      batch.set(rows);
      take(batch, this.scores, this.scoreEligible(owner, batch, rows.length));
    }
  }
}
