import type { HiddenFrom } from '../../core/exclusion.js';
import type { PageOptions, PairOptions } from './input.js';

export interface AllowOptions extends PairOptions {
  /** Why the pairs are barred, such as `blocked`. Default: empty. */
  reason?: string;
  /** Whose list loses the other: `reference` is the first id of each pair, `matched` the second. Default `both`. */
  hiddenFrom?: HiddenFrom;
}

export interface ExclusionOptions extends AllowOptions {
  /** When the exclusions end. Default: never. */
  expiresAt?: Date | null;
}

export interface ExclusionFilter extends PageOptions {
  /** Keeps those that name this id, in either place. */
  id?: string;
  reason?: string;
}

/** A pair is barred from a list while any of its exclusions that has not expired bars it. */
export interface StoredExclusion {
  /** The left node. */
  referenceId: string;
  matchedReferenceId: string;
  hiddenFrom: HiddenFrom;
  reason: string;
  expiresAt: Date | null;
}
