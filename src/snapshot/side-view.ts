import type { Operands } from '../comparators/comparator.js';
import type { Codes, Values } from '../comparators/encoded.js';
import type { FittedField } from '../model/fitted-model.js';
import type { Wisher } from '../rules/mask.js';
import type { Inputs } from '../rules/rule-kind.js';
import type { Rule } from '../rules/rule.js';
import type { Side } from '../core/node-table.js';
import type { BarredRows } from './exclusions.js';

export interface ViewedField {
  readonly field: FittedField;
  /** One, or two whose mean is the similarity. */
  readonly directions: readonly Operands[];
}

/** One test that a pair must pass: a mutual wish makes two. */
export interface ViewedCheck {
  readonly rule: Rule;
  /** The rule's place in the model. */
  readonly index: number;
  readonly wisher: Wisher;
  readonly owners: Inputs<Values>;
  readonly partners: Inputs<Values>;
}

/** What a search takes off the scores, to steer owners away from the partners that too many want. In millionths. */
export interface Prices {
  /** By row, from 0 to `highest`. */
  readonly of: Int32Array;
  readonly highest: number;
  /** The lowest score that is listed, before the price. */
  readonly leastScore: number;
}

/** A snapshot as the lists of one side see it. Plain data, mostly over shared memory, so it can be handed to a thread. */
export interface SideView {
  readonly side: Side;
  /** Owners and partners are then the same rows. */
  readonly symmetric: boolean;
  readonly fields: readonly ViewedField[];
  readonly checks: readonly ViewedCheck[];
  /** The lowest score that is listed, in millionths. */
  readonly leastScore: number;
  /** Two hashes of each row's id. */
  readonly ownerHashes: Int32Array;
  readonly partnerHashes: Int32Array;
  readonly livePartners: Int32Array;
  readonly barred: BarredRows;
  /** With them, every score is less its partner's price, and so is `leastScore`. */
  readonly prices?: Prices;
}

/** The same symmetric view, in which two rows with one code may not be paired. */
export function withDifferentCodes(view: SideView, value: Codes): SideView {
  const rule: Rule = { rule: 'different', column: '' };
  return {
    ...view,
    checks: [...view.checks, { rule, index: Infinity, wisher: 'owner', owners: { value }, partners: { value } }],
  };
}

/** The same view for asking whose lists the owner belongs in: one-way wishes are then the partner's. */
export function withPartnersListing(view: SideView): SideView {
  const checks = view.checks.map((check): ViewedCheck => ({
    ...check,
    wisher: check.wisher === 'owner' ? 'partner' : 'owner',
  }));
  return { ...view, checks };
}

/** The same view for a decision that binds both nodes: a one-way wish must then hold for each. */
export function withWishesBothWays(view: SideView): SideView {
  const flipped = withPartnersListing(view).checks.filter(({ rule }) => rule.mutual === false);
  return { ...view, checks: [...view.checks, ...flipped] };
}
