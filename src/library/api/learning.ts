import type { Model } from '../../model/model.js';
import type { MatchOptions, PairSource } from './input.js';

export interface LearnOptions extends Omit<MatchOptions, 'side' | 'explain' | 'hiddenFrom' | 'with'> {
  /** Pairs that are known to be good. */
  pairs: PairSource;
}

export interface LearnedModel {
  /** An ordinary model, ready to edit and to give to any call. */
  model: Model;
  /** False if the fitted weights were no better, so that `model` has the given ones. */
  improved: boolean;
  /** The distinct pairs that it learned from. */
  pairs: number;
  /**
   * At 1 and 10: how often one row of a pair is that high in the other's list, from 0 to 1. `after` is under weights that
   * were fitted without the pair.
   */
  recall: { k: number; before: number; after: number }[];
}
