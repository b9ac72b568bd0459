// A pair's score is Σ weight × similarity / Σ weight, in whole millionths. With no fields, every pair scores 1.
import { SCORE_UNIT } from '../lists/chunk.js';
import type { SideView } from '../snapshot/side-view.js';

export class ScoreFormula {
  private readonly totalWeight: number;

  constructor({ fields }: Pick<SideView, 'fields'>) {
    this.totalWeight = fields.reduce((sum, { field }) => sum + field.weight, 0);
  }

  /** The part of a perfect score, from 0 to 1, that `weight × similarity` earns. */
  shareOf(weighted: number): number {
    return weighted / this.totalWeight;
  }

  /** Of the sum of `weight × similarity` over all fields. */
  scoreOf(sum: number): number {
    return this.totalWeight === 0 ? SCORE_UNIT : Math.floor((sum / this.totalWeight) * SCORE_UNIT + 0.5);
  }
}
