import { vi } from 'vitest';
import { Scorer } from '../../src/scoring/scorer.js';
import { Queries } from '../../src/search/bounds/queries.js';

/** Runs a search on this thread, and counts the kernel's scans and the pairs that were left to score. */
export async function probed<Result>(search: () => Promise<Result> | Result) {
  const counts = { scans: 0, scored: 0 };
  // oxlint-disable-next-line typescript/unbound-method -- Each is called on the instance that it stands in for.
  const [scanAll, scoreEligible] = [Queries.prototype.scanAll, Scorer.prototype.scoreEligible];
  const spies = [
    vi.spyOn(Queries.prototype, 'scanAll').mockImplementation(function (queries, tile) {
      counts.scans += queries.length;
      scanAll.call(this, queries, tile);
    }),
    vi.spyOn(Scorer.prototype, 'scoreEligible').mockImplementation(function (owner, partners, count) {
      counts.scored += count;
      return scoreEligible.call(this, owner, partners, count);
    }),
  ];
  try {
    return { result: await search(), ...counts };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}
