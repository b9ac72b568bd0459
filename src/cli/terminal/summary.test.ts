import { expect, test } from 'vitest';
import { balanceHint } from './summary.js';

const hintFor = (unlisted, matches) =>
  balanceHint({ partners: 200, matches, unlisted: { count: unlisted, examples: [] } });

test('balance is suggested where many are in no list, and the lists have room for them', () => {
  expect(hintFor(28, 2000)).toEqual([expect.stringMatching(/^14% .* "balance": 1/)]);
  expect(hintFor(4, 2000)).toEqual([]);
  expect(hintFor(150, 50)).toEqual([]);
});
