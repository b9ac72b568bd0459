import { type ListChunk, SCORE_UNIT } from './chunk.js';
import type { NodeTable } from '../core/node-table.js';
import type { ListSummary } from './summary.js';

const STEPS = 1000;
const MILLIONTHS_PER_STEP = SCORE_UNIT / STEPS;
const HISTOGRAM_BINS = 20;
const EXAMPLES = 5;

/** Counts what a summary needs while lists stream by, at two increments an entry. */
export class ListTally {
  lists = 0;
  private readonly byScoreStep = new Float64Array(STEPS + 1);
  private readonly exposure: Int32Array;
  private readonly unmatched: number[] = [];

  constructor(
    private readonly owners: NodeTable,
    private readonly partners: NodeTable,
    private readonly topK: number,
  ) {
    this.exposure = new Int32Array(partners.size);
  }

  get isComplete(): boolean {
    return this.lists === this.owners.liveCount;
  }

  add({ owners, offsets, partners, scores }: ListChunk): void {
    const { byScoreStep, exposure, topK } = this;
    for (let index = 0; index < owners.length; index++) {
      const end = Math.min(offsets[index + 1], offsets[index] + topK);
      if (end === offsets[index]) this.unmatched.push(owners[index]);
      for (let entry = offsets[index]; entry < end; entry++) {
        byScoreStep[(scores[entry] / MILLIONTHS_PER_STEP) | 0]++;
        exposure[partners[entry]]++;
      }
    }
    this.lists += owners.length;
  }

  summary(examples = EXAMPLES): ListSummary {
    const { exposure, partners } = this;
    const rows = partners.liveRows();
    const matches = this.byScoreStep.reduce((sum, count) => sum + count, 0);
    const most = exposure.reduce((highest, count) => Math.max(highest, count), 0);
    const [mostListed] = sampleOf(
      partners,
      rows.filter((row) => exposure[row] === most),
      1,
    ).examples;
    const at = (share: number): number => this.scoreAtRank(Math.max(1, Math.ceil(share * matches)));
    return {
      lists: this.lists,
      matches,
      scores: matches === 0 ? null : { min: at(0), p25: at(0.25), median: at(0.5), p75: at(0.75), max: at(1) },
      unmatched: sampleOf(this.owners, this.unmatched, examples),
      partners: rows.length,
      unlisted: sampleOf(
        partners,
        rows.filter((row) => exposure[row] === 0),
        examples,
      ),
      mostListed: most === 0 ? null : { referenceId: mostListed, lists: most },
      scoreHistogram: this.scoreHistogram(),
      exposureHistogram: this.exposureHistogram(rows, most),
    };
  }

  /** The score of the entry at this rank, counted from the lowest. */
  private scoreAtRank(rank: number): number {
    let seen = 0;
    return this.byScoreStep.findIndex((count) => (seen += count) >= rank) / STEPS;
  }

  private scoreHistogram(): ListSummary['scoreHistogram'] {
    const bins = Array.from({ length: HISTOGRAM_BINS }, (_, bin) => ({
      from: bin / HISTOGRAM_BINS,
      to: (bin + 1) / HISTOGRAM_BINS,
      count: 0,
    }));
    this.byScoreStep.forEach((count, step) => {
      bins[Math.min(HISTOGRAM_BINS - 1, Math.floor((step * HISTOGRAM_BINS) / STEPS))].count += count;
    });
    return bins;
  }

  private exposureHistogram(rows: Int32Array, most: number): ListSummary['exposureHistogram'] {
    const width = Math.max(1, Math.ceil(most / HISTOGRAM_BINS));
    const bins = Array.from({ length: 1 + Math.ceil(most / width) }, (_, bin) => ({
      from: Math.max(0, (bin - 1) * width + 1),
      to: bin * width,
      count: 0,
    }));
    for (const row of rows) bins[Math.ceil(this.exposure[row] / width)].count++;
    return bins;
  }
}

/** The examples are the lowest ids, so that they do not depend on the order of rows. */
function sampleOf(table: NodeTable, rows: Int32Array | number[], most: number): { count: number; examples: string[] } {
  const examples: string[] = [];
  for (const row of rows) {
    const id = table.ids[row];
    if (examples.length === most && id > examples[most - 1]) continue;
    examples.splice(examples.findLastIndex((other) => other < id) + 1, 0, id);
    if (examples.length > most) examples.pop();
  }
  return { count: rows.length, examples };
}
