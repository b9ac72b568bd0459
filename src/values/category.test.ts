import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliseCategory } from './category.js';

test('case, spacing and the way an accent is encoded do not count', () => {
  expect(normaliseCategory(' Cafe\u0301 \u00a0AU\nlait')).toBe('café au lait');
});

test('the short way for plain text agrees with the long way', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
      expect(normaliseCategory(text)).toBe(normaliseCategory(`\t${text}`));
    }),
    { seed: 1, numRuns: 3000 },
  );
});
