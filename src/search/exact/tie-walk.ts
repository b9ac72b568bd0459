import type { BestList } from '../../scoring/best-list.js';
import { positionOn, scoreOfKey } from '../../lists/order.js';
import { SCORE_BATCH, type Scorer } from '../../scoring/scorer.js';
import type { SideView } from '../../snapshot/side-view.js';
import { possibleScores } from '../../scoring/possible-scores.js';
import { Rings } from '../rings.js';

const LEAST_STRIDE = 32;

/** Ends a list that stops inside a huge tie of unlike partners, by walking its ring instead of scoring the whole tie. */
export class TieWalk {
  private readonly scores: number[] | undefined;
  private readonly rings: Rings;
  private readonly batch = new Int32Array(SCORE_BATCH);

  constructor(
    private readonly view: SideView,
    private readonly scorer: Scorer,
  ) {
    this.scores = possibleScores(view);
    this.rings = new Rings(view.partnerHashes, view.livePartners);
  }

  /** The lowest score above this one that a pair can have: Infinity if there is none, and undefined if unknown. */
  scoreAbove(score: number): number | undefined {
    return this.scores && (this.scores.find((possible) => possible > score) ?? Infinity);
  }

  /** The list must be settled, and hold every partner with a higher score. Gives up where the tie turns out thin. */
  finish(list: BestList, score: number): boolean {
    const { batch, scorer } = this;
    const { rows, start } = this.rings.from(list);
    const positionAt = (step: number): number =>
      positionOn(list.ring, this.view.partnerHashes, rows[(start + step) % rows.length]);
    let wanted = list.depth;
    for (let i = 0; i < list.length && scoreOfKey(list.keys[i]) > score; i++) wanted--;
    // Where a walk takes more steps than this for each find, the tie is small enough to score whole.
    const stepsPerFind = 2 * Math.sqrt(rows.length / list.depth);

    let [step, found] = [0, 0];
    while (step < rows.length && (found < wanted || (step > 0 && positionAt(step) === positionAt(step - 1)))) {
      if (step > (found + 3) * stepsPerFind) return false;
      const count = Math.min(rows.length - step, SCORE_BATCH, Math.max(LEAST_STRIDE, wanted - found + 1));
      for (let i = 0; i < count; i++) batch[i] = rows[(start + step + i) % rows.length];
      step += count;
      const eligible = scorer.scoreEligible(list.owner, batch, count);
      for (let i = 0; i < eligible; i++) {
        if (scorer.scores[i] !== score || !list.mayList(batch[i])) continue;
        list.offer(batch[i], score);
        found++;
      }
    }
    return true;
  }
}
