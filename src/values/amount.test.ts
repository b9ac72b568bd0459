import { expect, test } from 'vitest';
import { readAmount } from './amount.js';
import { amountReader, fitUnits } from './number-spelling.js';

test.each([
  ['35 years', 35, 35, 'year'],
  ['٣٥ سنة', 35, 35, 'year'],
  ['2 years 6 months', 2.5, 2.5, 'year'],
  [`5’6”`, 5.5, 5.5, 'ft'],
  ['25 – 34', 25, 34, undefined],
  ['40-30', 30, 40, undefined],
  ['-5 to -1', -5, -1, undefined],
  ['$50-60k', 50_000, 60_000, '$'],
  ['$20-25/hr', 20, 25, '$/hour'],
  ['de 25 a 34 años', 25, 34, 'year'],
  ['3〜5年', 3, 5, 'year'],
  ['10+ years', 10, Infinity, 'year'],
  ['18歳以上', 18, Infinity, 'year'],
  ['bis 35', 0, 35, undefined],
  ['about 5', 5, 5, undefined],
  ['3万円', 30_000, 30_000, 'JPY'],
  ['1 - Not at all', 1, 1, undefined],
  ['Very likely (5)', 5, 5, undefined],
  ['10:30 PM', 22.5, 22.5, 'clock'],
  ['22h30', 22.5, 22.5, 'clock'],
  ['10:00-11:00 PM', 22, 23, 'clock'],
  ['9-5pm', 9, 17, 'clock'],
  ['11 - 1 am', 23, 25, 'clock'],
  ['11 PM - midnight', 23, 24, 'clock'],
])('%j runs from %d to %d, in %s', (text, low, high, unit) => {
  const amount = readAmount(text, '.')!;
  expect([amount.low, amount.high, amount.unit]).toEqual([low, high, unit]);
});

test.each(['young', '2019-20', '2024-01', '1/2', '5 Main St', '12b', '5 - 7 - 9', '25:70', '5 kg - 7 km', '10²'])(
  '%j is no amount',
  (text) => {
    expect(readAmount(text, '.')).toBeUndefined();
  },
);

test('"under" and "over" leave out their end', () => {
  expect(readAmount('Under 18', '.')!.high).toBeLessThan(18);
  expect(readAmount('more than 18', '.')!.low).toBeGreaterThan(18);
});

function valuesOf(name: string, ...cells: string[]) {
  const units = fitUnits([{ decimal: '.', tally: cells.map((cell) => [cell, 1]) }], [name]);
  return cells.map(amountReader({ decimal: '.', ...units })).map((amount) => amount?.typical);
}

test.each([
  ['served', ['3', '2 years', '18 months'], [3, 2, 1.5]],
  ['age', ['30', '40', '18 months'], [30, 40, 1.5]],
  ['served', ['3', '4', '18 months'], [3, 4, undefined]],
  ['reach', ['5', '5 km', '5 miles'], [5, undefined, undefined]],
  ['reach (km)', ['5', '5 km', '5 miles'], [5, 5, 8.04672]],
  ['pay', ['$5', '6 USD', '7'], [5, 6, 7]],
  ['age', ['Under 18', '18+'], [9, 18]],
  ['bedtime', ['11:30 PM', '12:30 AM', '3:00 AM'], [23.5, 24.5, 27]],
  ['coucher', ['22h', '23h', '1h', '23h30', '0h30'], [22, 23, 25, 23.5, 24.5]],
  ['durée', ['1h', '1h30', '2h', '20h'], [1, 1.5, 2, 20]],
  ['waking', ['5:30', '9:00', '13:00'], [5.5, 9, 13]],
])('under %j, %j are %j', (name, cells, values) => {
  expect(valuesOf(name, ...cells)).toEqual(values);
});

test.each([[['$100', '¥100']], [['$5', '5 USD', '5 CAD']], [['$20/hr', '$50k']], [['5 kg', '5 km']]])(
  '%j cannot be compared',
  (cells) => {
    expect(() => valuesOf('amount', ...cells)).toThrow(expect.objectContaining({ code: 'mixed-units' }));
  },
);
