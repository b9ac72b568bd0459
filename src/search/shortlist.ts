import { SCORE_UNIT } from '../lists/chunk.js';
import type { BestList } from '../scoring/best-list.js';
import type { ChunkBuilder } from '../scoring/chunk-builder.js';
import type { SideView } from '../snapshot/side-view.js';
import { LAYOUT } from './bounds/kernel.js';
import { type LevelScale, SCORE_MARGIN } from './bounds/program.js';
import { RecordScorer } from './records/record-scorer.js';
import type { Twins } from './twins.js';

/** Scores a query's candidates, best bound first, until no further one can get into a list. See kernel/shortlist.ts. */
export class Shortlist {
  readonly scorer: RecordScorer;
  /** The leaders that may get in, with their scores. */
  readonly rows: Int32Array;
  readonly scores: Int32Array;
  length = 0;
  /** A row with a lower level cannot get in. */
  neededLevel = 0;
  private hasTwins = false;

  constructor(
    private readonly view: SideView,
    twins: Twins,
  ) {
    // Candidates are distinct. Pages cost nothing until they are touched.
    const room = twins.leaders.length;
    this.scorer = new RecordScorer(view, twins, 8 * room);
    const { kernel } = this.scorer;
    const address = kernel.allocate(8 * room);
    this.rows = new Int32Array(kernel.bytes.buffer, address, room);
    this.scores = new Int32Array(kernel.bytes.buffer, address + 4 * room, room);
  }

  /** `wanted` counts nodes, twins included, and allows for those that the list will refuse. */
  fill(owner: number, candidates: Int32Array, { gain, offset }: LevelScale, wanted: number): void {
    const { scorer, rows, scores, view } = this;
    const { exports } = scorer.kernel;
    rows.set(candidates);
    exports.beginShortlist(
      rows.byteOffset,
      candidates.length,
      scores.byteOffset,
      gain,
      offset,
      SCORE_MARGIN,
      view.leastScore,
      wanted,
    );
    for (let count = exports.nextBatch(); count > 0; count = exports.nextBatch())
      exports.admitBatch(scorer.scoreEligible(owner, scorer.batch, count), scorer.sizes, scorer.stride);
    this.length = exports.endShortlist();
    this.neededLevel = exports.neededLevel();
    this.hasTwins = exports.shortlistedNodes() > this.length;
  }

  /**
   * Has the kernel put the list in order, and sets it. `list` has just been started, and learns only its last score.
   * Returns false where that takes more than sorting: with twins, exclusions, or two partners with one key.
   */
  setList(list: BestList, chunk: ChunkBuilder, index: number, isWhole: boolean): boolean {
    if (this.hasTwins || list.hasBarred) return false;
    const { kernel, records, stride } = this.scorer;
    const { ring, point, self, depth } = list;
    const [rowsAt, scoresAt] = [this.rows.byteOffset, this.scores.byteOffset];
    const length = kernel.exports.orderList(
      rowsAt,
      scoresAt,
      this.length,
      records,
      stride,
      ring,
      point,
      self,
      depth,
      SCORE_UNIT,
    );
    if (length < 0) return false;
    const rows = kernel.words.subarray(LAYOUT.LIST_ROWS / 4, LAYOUT.LIST_ROWS / 4 + length);
    const scores = kernel.words.subarray(LAYOUT.LIST_SCORES / 4, LAYOUT.LIST_SCORES / 4 + length);
    chunk.setOrdered(index, list, rows, scores, isWhole);
    if (length === depth) list.leastScore = scores[length - 1];
    return true;
  }
}
