import { vi } from 'vitest';
import { ChunkBuilder } from '../../src/scoring/chunk-builder.js';
import { Scorer } from '../../src/scoring/scorer.js';
import { Queries } from '../../src/search/bounds/queries.js';

/**
 * Runs a search on this thread. It counts the kernel's scans, those that pruning shortened, the pairs that were left to
 * score, and the lists that the kernel put in order.
 */
export async function probed<Result>(search: () => Promise<Result> | Result) {
  const counts = { scans: 0, pruned: 0, scored: 0 };
  // oxlint-disable-next-line typescript/unbound-method -- Each is called on the instance that it stands in for.
  const [scanAll, scoreEligible] = [Queries.prototype.scanAll, Scorer.prototype.scoreEligible];
  const setOrdered = vi.spyOn(ChunkBuilder.prototype, 'setOrdered');
  const spies = [
    setOrdered,
    vi.spyOn(Queries.prototype, 'scanAll').mockImplementation(function (queries, tile) {
      counts.scans += queries.length;
      const { prunedScans } = this.kernel.exports;
      const before = prunedScans();
      scanAll.call(this, queries, tile);
      counts.pruned += prunedScans() - before;
    }),
    vi.spyOn(Scorer.prototype, 'scoreEligible').mockImplementation(function (owner, partners, count) {
      counts.scored += count;
      return scoreEligible.call(this, owner, partners, count);
    }),
  ];
  try {
    return { result: await search(), ...counts, ordered: setOrdered.mock.calls.length };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
