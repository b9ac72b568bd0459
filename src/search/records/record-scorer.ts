import type { AddSimilarities } from '../../comparators/comparator.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import { SCORE_BATCH, Scorer, similaritiesOf } from '../../scoring/scorer.js';
import type { SideView } from '../../snapshot/side-view.js';
import { Kernel, LAYOUT } from '../bounds/kernel.js';
import type { Twins } from '../twins.js';
import { planRecords } from './record-plan.js';
import type { AddToBatch } from './record-terms.js';

const [HASH_BYTES, SIZE_BYTES, CACHE_LINE_BYTES] = [8, 4, 64];

/**
 * Gives the reference scorer's scores, sooner. A search scores scattered partners, and in columns each field of each would
 * miss the cache. So the kernel reads records, which hold a partner's values side by side. It adds in another order, so a
 * sum that lies within rounding of a half is asked of the reference.
 */
export class RecordScorer extends Scorer {
  /** Its memory never grows, so views of it stay good. */
  readonly kernel: Kernel;
  readonly records: number;
  readonly stride: number;
  /** Where the first record says how many nodes it stands for, or 0 where no partner has twins. */
  readonly sizes: number;
  /** The kernel's batch. Partners that are given here need no copy. */
  readonly batch: Int32Array;
  override readonly scores: Int32Array;
  private readonly batchSums: Float64Array;
  private readonly terms: AddToBatch[];
  private readonly others: { add: AddSimilarities; credit: number }[];
  private readonly reference: Scorer;
  private readonly doubted = new Int32Array(SCORE_BATCH);
  private readonly isFlat: boolean;

  /** `spareBytes` are for the caller to allocate. */
  constructor(view: SideView, twins: Twins, spareBytes: number) {
    super({ ...view, fields: [] });
    const { terms, others } = planRecords(view);
    const rows = view.partnerHashes.length / 2;
    const sizeBytes = twins.rows.length > 0 ? SIZE_BYTES : 0;
    const stride = (this.stride = strideFor(terms.reduce((sum, { bytes }) => sum + bytes, HASH_BYTES + sizeBytes)));
    // A vector of codes may be read past the last record.
    const recordBytes = rows * stride + CACHE_LINE_BYTES;
    const otherBytes = terms.reduce((sum, term) => sum + term.otherBytes + CACHE_LINE_BYTES, 4 * CACHE_LINE_BYTES);
    const batchBytes = LAYOUT.BATCH_END - LAYOUT.SCRATCH_END;
    const kernel = (this.kernel = new Kernel(batchBytes + recordBytes + otherBytes + spareBytes));
    kernel.allocate(batchBytes);
    this.records = kernel.allocate(recordBytes);
    this.sizes = sizeBytes && this.records + stride - sizeBytes;
    this.writeHeads(view, twins);

    let values = this.records + HASH_BYTES;
    this.terms = terms.map((term) =>
      term.write({ kernel, stride, values: (values += term.bytes) - term.bytes }, view.livePartners),
    );
    this.others = others.map(({ viewed, credit }) => ({ add: similaritiesOf(viewed), credit }));
    this.reference = new Scorer({ ...view, checks: [] });
    this.isFlat = view.fields.length === 0;
    this.batch = new Int32Array(kernel.bytes.buffer, LAYOUT.BATCH_ROWS, SCORE_BATCH);
    this.scores = new Int32Array(kernel.bytes.buffer, LAYOUT.BATCH_SCORES, SCORE_BATCH);
    this.batchSums = new Float64Array(kernel.bytes.buffer, LAYOUT.BATCH_SUMS, SCORE_BATCH);
  }

  override score(owner: number, partners: Int32Array, count: number): void {
    const { batch, kernel } = this;
    if (this.isFlat || count === 0) return void this.scores.fill(SCORE_UNIT, 0, count);
    if (partners !== batch) for (let i = 0; i < count; i++) batch[i] = partners[i];
    kernel.exports.fetchRecords(this.records, this.stride, count);
    for (const add of this.terms) add(owner, count);
    for (const { add, credit } of this.others) add(owner, batch, count, credit, this.batchSums);
    const doubts = kernel.exports.roundSums(count);
    if (doubts > 0) this.askReference(owner, doubts);
  }

  private askReference(owner: number, count: number): void {
    const { batch, doubted, reference, scores } = this;
    const [{ words }, places] = [this.kernel, LAYOUT.BATCH_DOUBTS / 4];
    for (let i = 0; i < count; i++) doubted[i] = batch[words[places + i]];
    reference.score(owner, doubted, count);
    for (let i = 0; i < count; i++) scores[words[places + i]] = reference.scores[i];
  }

  private writeHeads({ livePartners, partnerHashes }: SideView, { starts, rows }: Twins): void {
    const { records, stride, sizes } = this;
    const { words } = this.kernel;
    for (let i = 0; i < livePartners.length; i++) {
      const row = livePartners[i];
      words[(records + row * stride) >>> 2] = partnerHashes[2 * row];
      words[((records + row * stride) >>> 2) + 1] = partnerHashes[2 * row + 1];
      if (sizes) words[(sizes + row * stride) >>> 2] = 1;
    }
    for (let group = 0; group + 1 < starts.length; group++)
      words[(sizes + rows[starts[group]] * stride) >>> 2] = starts[group + 1] - starts[group];
  }
}

/** A small record never crosses a cache line, and a large one keeps its doubles aligned. */
function strideFor(bytes: number): number {
  return bytes <= CACHE_LINE_BYTES ? 2 ** Math.ceil(Math.log2(bytes)) : Math.ceil(bytes / 16) * 16;
}
