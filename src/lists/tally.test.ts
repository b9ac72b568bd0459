import { expect, test } from 'vitest';
import { NodeTable } from '../core/node-table.js';
import { ListTally } from './tally.js';

test('sums up the visible entries of live nodes', () => {
  const nodes = new NodeTable(['d', 'c', 'b', 'a', 'gone']);
  nodes.delete(4);
  const tally = new ListTally(nodes, nodes, 2);
  expect(tally.summary()).toMatchObject({ matches: 0, scores: null, mostListed: null });

  tally.add({
    side: 'left',
    owners: Int32Array.of(0, 1, 2, 3),
    offsets: Int32Array.of(0, 3, 4, 5, 5),
    partners: Int32Array.of(1, 2, 3, 2, 1),
    scores: Int32Array.of(1_000_000, 500_000, 10_000, 250_400, 50_000),
    floors: new Float64Array(4),
  });
  const { scoreHistogram, ...summary } = tally.summary();
  expect(tally.isComplete).toBe(true);
  expect(summary).toEqual({
    lists: 4,
    matches: 4,
    scores: { min: 0.05, p25: 0.05, median: 0.25, p75: 0.5, max: 1 },
    unmatched: { count: 1, examples: ['a'] },
    partners: 4,
    unlisted: { count: 2, examples: ['a', 'd'] },
    mostListed: { referenceId: 'b', lists: 2 },
    exposureHistogram: [
      { from: 0, to: 0, count: 2 },
      { from: 1, to: 1, count: 0 },
      { from: 2, to: 2, count: 2 },
    ],
  });
  expect(scoreHistogram.filter(({ count }) => count > 0).map(({ from }) => from)).toEqual([0.05, 0.25, 0.5, 0.95]);
});
