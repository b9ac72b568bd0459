import { expect, test } from 'vitest';
import { resolveColumn } from './fitted-model.js';

test.each([
  ['city', ['CITY', 'city'], 'city'],
  ['city', ['City'], 'City'],
  ['café', ['Cafe\u0301'], 'Cafe\u0301'],
  ['city', ['\u200ecity\u200b'], '\u200ecity\u200b'],
  ['cafe', ['café'], undefined],
])('%j among %j is %j', (name, columns, found) => {
  expect(resolveColumn(name, columns)).toBe(found);
});
