import type { Field } from '../comparators/field.js';
import { fieldLabel, type FittedModel } from '../model/fitted-model.js';
import { RULES } from '../rules/registry.js';
import type { RuleFacts } from '../rules/rule-facts.js';
import { isDirected } from '../rules/rule-kind.js';
import type { Rule } from '../rules/rule.js';
import type { EncodedInput } from '../snapshot/encoded-input.js';
import type { SideView } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Cells } from '../core/cell.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import { BestList } from './best-list.js';
import { ScoreFormula } from './formula.js';
import { ruleCells } from './rule-cells.js';
import { Scorer, similaritiesOf, testOf } from './scorer.js';
import { sharedItems, waysOf } from './shared-items.js';
import { unreadableWishes } from './unreadable-wishes.js';

export interface FieldShare {
  label: string;
  compare: Field['compare'];
  weight: number;
  similarity: number;
  /** Its part of the score. The shares sum to the score, before rounding. */
  share: number;
  values: Cells;
  partnerValues: Cells;
  /** Of a list field. */
  shared?: string[];
}

export interface PairExplanation {
  score: number;
  fields: FieldShare[];
  brokenRules: { rule: string; by: 'owner' | 'partner' | 'both' }[];
  /** One for each of `brokenRules`. */
  ruleFacts: RuleFacts[];
  excluded: boolean;
}

/** Each partner counts under the first thing that stops it. */
export interface Emptiness {
  partners: number;
  /** Every rule of the model, in its order. */
  byRule: { rule: string; count: number; facts: { rule: Rule; isWishUnreadable: boolean } }[];
  excluded: number;
  belowThreshold: number;
  /** Among the eligible partners. */
  bestScore?: number;
}

/** Distinct, so that they can head columns. */
export function fieldLabels({ fields }: FittedModel): string[] {
  const labels = fields.map(fieldLabel);
  return labels.map((label, index) => (labels.indexOf(label) === index ? label : `${label} (${index + 1})`));
}

export function ruleLabels({ rules }: FittedModel): string[] {
  return rules.map(({ rule }) => ruleLabel(rule));
}

function ruleLabel(rule: Rule): string {
  return RULES[rule.rule].label(rule);
}

// Setting up can cost as much as a field's vocabulary, and an explained export asks once for each list.
const similaritiesByView = new WeakMap<SideView, ReturnType<typeof similaritiesOf>[]>();

/** One array for each field. */
export function fieldSimilarities(snapshot: Snapshot, side: Side, row: number, partners: Int32Array): Float64Array[] {
  const view = snapshot.view(side);
  if (!similaritiesByView.has(view)) similaritiesByView.set(view, view.fields.map(similaritiesOf));
  return similaritiesByView.get(view)!.map((add) => {
    const similarities = new Float64Array(partners.length);
    add(row, partners, partners.length, 1, similarities);
    return similarities;
  });
}

function scoreOf(view: SideView, row: number, partner: number): number {
  const scorer = new Scorer(view);
  scorer.score(row, Int32Array.of(partner), 1);
  return scorer.scores[0];
}

export function explainPair(snapshot: Snapshot, side: Side, row: number, partner: number): PairExplanation {
  const view = snapshot.view(side);
  const similarities = fieldSimilarities(snapshot, side, row, Int32Array.of(partner));
  const cellsOf = (inputs: EncodedInput[], ofSide: Side, at: number): Cells =>
    new Map(
      inputs
        .filter((input) => input.source.side === ofSide)
        .flatMap((input) => input.cellsAt(at).map((cell, index) => [input.names[index], cell] as const)),
    );
  const fields = fieldLabels(snapshot.model).map((label, index): FieldShare => {
    const { compare, weight } = snapshot.model.fields[index];
    const similarity = similarities[index][0];
    const inputs = snapshot.encoded.fields[index];
    const share = new ScoreFormula(view).shareOf(weight * similarity);
    const [values, partnerValues] = [cellsOf(inputs, side, row), cellsOf(inputs, snapshot.partnerSide(side), partner)];
    const facts = { label, compare, weight, similarity, share, values, partnerValues };
    if (compare !== 'list') return facts;
    const shared = waysOf(snapshot, side, index).flatMap(([mine, theirs]) =>
      sharedItems([mine, row], [theirs, partner]),
    );
    return { ...facts, shared: [...new Set(shared)] };
  });

  const broken = new Map<Rule, 'owner' | 'partner' | 'both'>();
  for (const check of view.checks) {
    if (testOf(check)(row, partner)) continue;
    broken.set(
      check.rule,
      broken.has(check.rule) || !isDirected(RULES[check.rule.rule], check.rule, snapshot.model.bipartite)
        ? 'both'
        : check.wisher,
    );
  }
  return {
    score: scoreOf(view, row, partner) / SCORE_UNIT,
    fields,
    brokenRules: [...broken].map(([rule, by]) => ({
      rule: ruleLabel(rule) + unreadableWishes(snapshot, rule, [side, row], [snapshot.partnerSide(side), partner]),
      by,
    })),
    ruleFacts: [...broken].map(([rule, by]) => ({
      rule,
      by,
      owner: ruleCells(snapshot, rule, side, row),
      partner: ruleCells(snapshot, rule, snapshot.partnerSide(side), partner),
    })),
    excluded: !(view.symmetric && row === partner) && !new BestList(view, 1).start(row).mayList(partner),
  };
}

export function explainEmptiness(
  snapshot: Snapshot,
  side: Side,
  row: number,
  among = snapshot.view(side).livePartners,
): Emptiness {
  const view = snapshot.view(side);
  let remaining = among.filter((partner) => !view.symmetric || partner !== row);
  const partners = remaining.length;
  const drop = (keeps: (partner: number) => boolean): number => {
    const before = remaining.length;
    remaining = remaining.filter(keeps);
    return before - remaining.length;
  };

  const byRule = snapshot.model.rules.map(({ rule }) => {
    const tests = view.checks.filter((check) => check.rule === rule).map(testOf);
    const unreadable = unreadableWishes(snapshot, rule, [side, row]);
    return {
      rule: ruleLabel(rule) + unreadable,
      facts: { rule, isWishUnreadable: unreadable !== '' },
      count: drop((partner) => tests.every((test) => test(row, partner))),
    };
  });
  const list = new BestList(view, 1).start(row);
  const excluded = drop((partner) => list.mayList(partner));

  let [best, belowThreshold] = [-1, 0];
  new Scorer(view).scoreAll(row, remaining, (_, scores, count) => {
    for (let i = 0; i < count; i++) {
      best = Math.max(best, scores[i]);
      if (scores[i] < view.leastScore) belowThreshold++;
    }
  });
  const bestScore = best < 0 ? undefined : best / SCORE_UNIT;
  return { partners, byRule, excluded, belowThreshold, bestScore };
}
