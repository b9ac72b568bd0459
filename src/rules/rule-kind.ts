import type * as Zod from 'zod';
import type { Sample } from '../comparators/comparator.js';
import type { Reading, Values } from '../comparators/encoded.js';
import type { Side } from '../core/node-table.js';
import type { Mask, Wisher } from './mask.js';

/** What a rule reads on one side, by name: the node's own `value`, an `against`, and any columns that state its wish. */
export type Inputs<T> = Record<string, T>;

export interface RuleKind<Given, Fitted, Encoded extends Inputs<Values>> {
  /** The columns of each input. `side` is given in a bipartite group. */
  columns(rule: Given, side?: Side): Inputs<readonly string[]>;
  /** Whether it can hold for one node of a pair and not for the other. By default, where it has several inputs. */
  isDirected?(rule: Given, bipartite: boolean): boolean;
  /** What explanations call it. */
  label(rule: Given): string;
  /** Settles the spellings of one side. `partnerSamples` are those of the side that it is matched with. */
  fit(rule: Given, samples: Inputs<Sample>, partnerSamples: Inputs<Sample>): Fitted;
  reading(fitted: Fitted, input: string): Reading;
  /** The reference test. */
  accepts(rule: Given, wishers: Encoded, others: Encoded): (wisher: number, other: number) => boolean;
  masks(rule: Given, owners: Encoded, partners: Encoded, wisher: Wisher): Mask[];
}

export interface PlainRuleKind<Given, Fitted, Encoded extends Inputs<Values>> extends RuleKind<Given, Fitted, Encoded> {
  /** The schema of its keys, `column` among them. */
  options(z: typeof Zod): Zod.ZodRawShape;
  /** What is wrong with keys that are each valid, as words that follow the rule's place in a model. */
  faultOf?(rule: Given): string | undefined;
  /** Set where a node may state a wish without having a `value` of its own. */
  readonly wisherNeedsNoValue?: true;
  /** Needed where `masks` are wider than the rule: masks that only accepted pairs pass, for `none` to negate. */
  innerMasks?(rule: Given, owners: Encoded, partners: Encoded, wisher: Wisher): Mask[];
  /** Whether a node's wish could not be read, so that it accepts nobody. */
  isUnreadable?(wishers: Encoded, wisher: number): boolean;
}

/** The inputs in which a node states what it accepts. */
export function wishesIn<T>(inputs: Inputs<T>): T[] {
  return Object.entries(inputs).flatMap(([name, input]) => (name === 'value' || name === 'against' ? [] : [input]));
}

export function isDirected<Given>(
  kind: RuleKind<Given, object, Inputs<Values>>,
  rule: Given,
  bipartite: boolean,
): boolean {
  return (
    kind.isDirected?.(rule, bipartite) ?? Object.keys(kind.columns(rule, bipartite ? 'left' : undefined)).length > 1
  );
}
