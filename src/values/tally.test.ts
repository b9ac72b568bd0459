import { expect, test } from 'vitest';
import { Column } from '../core/column.js';
import { blankTest } from './blank.js';
import { tallyOf } from './tally.js';

test('counts the filled cells of the given rows only', () => {
  const column = new Column();
  ['oak', '', ' ', ' N/a ', 'oak', 'nan', { json: '1' }, 'elm'].forEach((cell, row) => column.set(row, cell));

  expect(tallyOf(column, [0, 1, 2, 3, 4, 5, 6], blankTest(['n/A']))).toEqual([
    ['oak', 2],
    ['nan', 1],
    [{ json: '1' }, 1],
  ]);
});
