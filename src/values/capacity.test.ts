import { expect, test } from 'vitest';
import { readCapacity } from './capacity.js';

test.each([
  ['0', 0],
  [' 2 ', 2],
  ['2.0', 2],
  ['2,00', 2],
  ['1,000', 1000],
  ['２', 2],
  ['2 mentees', 2],
  ['1 mentee.', 1],
  ['2名', 2],
  ['Up to 3 people', 3],
  ['max. 4', 4],
  [{ json: '5' }, 5],
])('%j is a maximum of %i', (cell, value) => expect(readCapacity(cell, 'max')).toBe(value));

test.each([
  'two',
  '-1',
  '1.5',
  '1.000',
  '1-2',
  '3+',
  '2 or more',
  'at least 2',
  '2 hours',
  '1 per week',
  '2k',
  '2²',
  '50%',
  'yes',
])('%j is no maximum', (cell) => expect(readCapacity(cell, 'max')).toBeNaN());

test('a minimum has its own words', () => {
  expect(['at least 2', 'up to 2'].map((cell) => readCapacity(cell, 'min'))).toEqual([2, NaN]);
});
