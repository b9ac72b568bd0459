import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitWeights } from './fit-weights.js';

const similarity = fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10);
const contests = fc.array(fc.array(fc.tuple(similarity, similarity), { minLength: 1, maxLength: 4 }), {
  maxLength: 30,
});

test('no point of a grid has a lower loss than the fitted weights', () => {
  fc.assert(
    fc.property(contests, (drawn) => {
      const lossAt = (a: number, b: number) =>
        drawn.reduce(
          (sum, entries) => {
            const odds = entries.map(([x, y]) => Math.exp(a * x + b * y));
            return sum - Math.log(odds[0] / odds.reduce((total, odd) => total + odd));
          },
          ((a - 4) ** 2 + b ** 2) / (2 * 3 ** 2),
        );
      const [a, b] = fitWeights(
        drawn.map((entries) => Float64Array.from(entries.flat())),
        [4, 0],
        3,
      );
      const grid = Array.from({ length: 900 }, (_, at) => lossAt((at % 30) / 3, Math.floor(at / 30) / 3));
      expect(Math.min(a, b)).toBeGreaterThanOrEqual(0);
      expect(lossAt(a, b)).toBeLessThanOrEqual(Math.min(...grid) + 1e-4);
    }),
    { seed: 1, numRuns: 50 },
  );
});
