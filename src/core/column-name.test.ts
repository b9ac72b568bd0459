import { expect, test } from 'vitest';
import { resolveColumn } from './column-name.js';

test.each([
  ['city', ['CITY', 'city'], 'city'],
  ['city', ['City'], 'City'],
  ['café', ['Cafe\u0301'], 'Cafe\u0301'],
  ['city', ['\u200ecity\u200b'], '\u200ecity\u200b'],
  ['max_age', ['Max Age'], 'Max Age'],
  ['max_age', ['maxAge'], 'maxAge'],
  ['max_age', ['Max Age', 'MAX_AGE'], 'MAX_AGE'],
  ['q1_1', ['Q11', 'Q1.1'], 'Q1.1'],
  ['Q1', ['Q1: Which team?', 'Q10: Why?'], 'Q1: Which team?'],
  ['cafe', ['café'], undefined],
  ['C', ['C#', 'C++'], undefined],
  ['?', ['-'], undefined],
])('%j among %j is %j', (name, columns, found) => {
  expect(resolveColumn(name, columns)).toBe(found);
});

test('a name that fits two columns equally well is refused', () => {
  expect(() => resolveColumn('max_age', ['Max Age', 'maxAge'])).toThrow(
    expect.objectContaining({ code: 'ambiguous-column' }),
  );
});
