import { expect, test } from 'vitest';
import { shortened, tableLines } from './table.js';

test('columns line up by what a terminal shows, and control characters are defused', () => {
  const rows = [
    ['東京', '1'],
    ['e\u0301', '20'],
    ['\x1b[2J\n', '3'],
  ];
  expect(tableLines(['id', '>n'], rows)).toEqual([
    'id            n',
    '東京          1',
    'e\u0301            20',
    '\\u001b[2J\\n   3',
  ]);
});

test('an emoji of several characters is one picture, and is never cut', () => {
  const family = '👩\u200d👩\u200d👧';
  expect(tableLines(['id', 'n'], [[family, '1']])).toEqual(['id  n', `${family}  1`]);
  expect(shortened(family.repeat(3), 4)).toBe(`${family}…`);
});

test('only a text that is too wide is cut', () => {
  expect(['abcd', 'abcde', '東京都'].map((text) => shortened(text, 4))).toEqual(['abcd', 'abc…', '東…']);
});
