import { SCORE_BATCH, type Scorer } from '../scoring/scorer.js';
import { type LevelScale, levelOf } from './bounds/program.js';
import type { TwinOffers } from './twin-offers.js';

const LEAST_BATCH = 16;

/** Scores a query's candidates, best bound first, until no further one can get into a list. */
export class Shortlist {
  /** The leaders that may get in, with their scores. */
  rows = new Int32Array(0);
  scores = new Int32Array(0);
  length = 0;
  /** A row with a lower level cannot get in. */
  neededLevel = 0;
  private levels = new Uint8Array(0);
  private readonly nodesAtLevel = new Int32Array(256);
  private readonly batch = new Int32Array(SCORE_BATCH);

  constructor(
    private readonly scorer: Scorer,
    private readonly twins: TwinOffers,
    private readonly leastScore: number,
  ) {}

  /** `wanted` counts nodes, twins included, and allows for those that the list will refuse. */
  fill(owner: number, candidates: Int32Array, scale: LevelScale, wanted: number): void {
    if (this.rows.length < candidates.length) {
      this.rows = new Int32Array(2 * candidates.length);
      this.scores = new Int32Array(2 * candidates.length);
      this.levels = new Uint8Array(2 * candidates.length);
    }
    const { batch, scorer, rows, scores, levels, leastScore } = this;
    const nodesAtLevel = this.nodesAtLevel.fill(0);
    let needed = levelOf(scale, leastScore);
    let [length, nodesAtOrAbove, next] = [0, 0, 0];
    while (next < candidates.length && (candidates[next] & 255) >= needed) {
      const most = Math.min(
        SCORE_BATCH,
        candidates.length - next,
        Math.max(LEAST_BATCH, next === 0 ? wanted : wanted >> 2),
      );
      let count = 0;
      while (count < most && (candidates[next] & 255) >= needed) batch[count++] = candidates[next++] >>> 8;

      const eligible = scorer.scoreEligible(owner, batch, count);
      const end = length + eligible;
      // Two loops, since a store whose address waits on float arithmetic holds up the loads after it.
      for (let i = 0; i < eligible; i++) {
        rows[length + i] = batch[i];
        levels[length + i] = levelOf(scale, (scores[length + i] = scorer.scores[i]));
      }
      for (; length < end; length++) {
        if (levels[length] < needed || scores[length] < leastScore) continue;
        const nodes = this.twins.sizeOf(rows[length]);
        nodesAtLevel[levels[length]] += nodes;
        nodesAtOrAbove += nodes;
      }
      while (nodesAtOrAbove - nodesAtLevel[needed] >= wanted) nodesAtOrAbove -= nodesAtLevel[needed++];
    }

    this.neededLevel = needed;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      if (levels[i] < needed) continue;
      rows[kept] = rows[i];
      scores[kept++] = scores[i];
    }
    this.length = kept;
  }
}
