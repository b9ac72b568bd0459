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

test('only a text that is too wide is cut', () => {
  expect(['abcd', 'abcde', '東京都'].map((text) => shortened(text, 4))).toEqual(['abcd', 'abc…', '東…']);
});
