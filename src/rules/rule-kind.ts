import type * as Zod from 'zod';
import type { Sample } from '../comparators/comparator.js';
import type { Reading, Values } from '../comparators/encoded.js';
import type { Mask, Wisher } from './mask.js';

export type { Mask, Wisher };

/** What a rule reads on one side: the node's own `value`, and any columns that state its wish. */
export type Inputs<T> = { value: T } & Record<string, T>;

export interface RuleKind<Given, Fitted, Encoded extends Inputs<Values>> {
  /** The schema of its keys, `column` among them. */
  options(z: typeof Zod): Zod.ZodRawShape;
  /** The columns of each input. A rule with any input but `value` is a wish; the others hold both ways or neither. */
  columns(rule: Given): Inputs<readonly string[]>;
  /** Set where a node may state a wish without having a `value` of its own. */
  readonly wisherNeedsNoValue?: true;
  /** Settles the spellings of one side. `partnerSamples` are those of the side that it is matched with. */
  fit(rule: Given, samples: Inputs<Sample>, partnerSamples: Inputs<Sample>): Fitted;
  reading(fitted: Fitted, input: string): Reading;
  /** The reference test. */
  accepts(rule: Given, wishers: Encoded, others: Encoded): (wisher: number, other: number) => boolean;
  masks(rule: Given, owners: Encoded, partners: Encoded, wisher: Wisher): Mask[];
}
