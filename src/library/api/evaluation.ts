import type { NamedBytes, PairOptions, PairSource, SideOption } from './input.js';
import type { MatchList } from './lists.js';

export interface EvaluateOptions extends SideOption, PairOptions {
  /** Lists as `match`, `streamMatches` or a group's `export` give them, or a file of lists. */
  matches: Iterable<MatchList> | AsyncIterable<MatchList> | string | NamedBytes;
  /** Always a left id, then a right id. `side` says whose lists `matches` holds. */
  truth: PairSource;
}

export interface Evaluation {
  /** Distinct true pairs. */
  pairs: number;
  /** At 1, 5, 10, 20 and the length of the longest list. `recall` is 0 to 1. */
  recall: { k: number; found: number; recall: number }[];
}
