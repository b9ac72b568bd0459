import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDate } from './date.js';
import { fitDateOrder, periodReader } from './date-spelling.js';

const days = (iso) => Date.parse(iso) / 86_400_000;
const orderOf = (...cells) =>
  fitDateOrder(
    cells.map((cell) => [cell, 1]),
    'opened',
  );

describe('readDate', () => {
  test.each(
    '2014-08-28|2014/8/28|2014.08.28|20140828|8/28/14|08-28-2014|28 Aug 2014|28-AUG-14|28AUG2014|28th of August, 2014|Aug. 28, 2014|Thursday, August 28th 2014|2014-Aug-28|2014年8月28日|2014년 8월 28일|28 août 2014|28 de agosto de 2014|28 августа 2014 г.|٢٠١٤-٠٨-٢٨| ２０１４-08-28 '.split(
      '|',
    ),
  )('%j is 28 August 2014', (text) => {
    expect(readDate(text, 'mdy')).toBe(days('2014-08-28'));
  });

  test.each(
    Object.entries({
      '2014-08-28 13:05': '2014-08-28T13:05Z',
      '2014-08-28T13:05:06.789+05:30': '2014-08-28T07:35:06.789Z',
      '2014-08-28 13:05:06-0400': '2014-08-28T17:05:06Z',
      '2014-08-28 13:05:06+02': '2014-08-28T11:05:06Z',
      '2014-08-28T24:00': '2014-08-29',
      '28.08.2014 12:30 a.m.': '2014-08-28T00:30Z',
      'Aug 28, 2014 at 3pm EST': '2014-08-28T20:00Z',
      'Thu Aug 28 13:05:06 UTC 2014': '2014-08-28T13:05:06Z',
      'Thu Aug 28 2014 13:05:06 GMT+0200 (Central European Summer Time)': '2014-08-28T11:05:06Z',
      '1/2/49': '2049-02-01',
      '1/2/50': '1950-02-01',
      '2014-08': '2014-08-01',
      'Sept 2014': '2014-09-01',
      '2000-02-29': '2000-02-29',
    }),
  )('%j is %s', (text, iso) => {
    expect(readDate(text, 'dmy')).toBe(days(iso));
  });

  test.each(
    '|2031-02-30|1900-02-29|2014-13-01|2014-00-10|0000-00-00|8/28/14|28 Foo 2014|2014|41879|1/2|May|13:05|2014-08-28 25:00|2014-08-28 10:61|2014-08-28 13:00 pm|2014-08-28 10:00 IST|1 constructor 2014'.split(
      '|',
    ),
  )('%j is no date', (text) => {
    expect(readDate(text, 'dmy')).toBeNaN();
  });

  test('reads back what JavaScript writes, in any zone', () => {
    const seconds = fc.integer({ min: -2e9, max: 2e9 });
    fc.assert(
      fc.property(seconds, fc.constantFrom('+05:30', '-08:00', '+0100', 'Z'), (second, zone) => {
        const date = new Date(second * 1000);
        const local = (locale, dateStyle) =>
          date.toLocaleString(locale, { timeZone: 'UTC', dateStyle, timeStyle: 'medium' });
        const zoned = date.toISOString().replace('Z', zone);
        expect(readDate(zoned, 'dmy')).toBe(days(zoned));
        for (const text of [
          date.toUTCString(),
          local('en-US', 'full'),
          local('en-GB', 'short'),
          local('de-DE', 'medium'),
        ]) {
          expect(readDate(text, 'dmy'), text).toBe(days(date.toISOString()));
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test('three numbers are a date just when the calendar has that day', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1800, max: 2200 }), fc.nat(13), fc.nat(32), (year, month, day) => {
        const date = new Date(Date.UTC(year, month - 1, day));
        const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
        expect(readDate(`${month}/${day}/${year}`, 'mdy')).toBe(exists ? days(date.toISOString()) : NaN);
      }),
      { seed: 2, numRuns: 3000 },
    );
  });

  test('noise is missing, or a day with a year of at most four digits', () => {
    const pieces = fc.constantFrom(
      '1',
      '12',
      '31',
      '2014',
      '-',
      '/',
      '.',
      ' ',
      ':',
      'T',
      'Z',
      '+',
      'pm',
      'may',
      '\ud800',
    );
    fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 12 }), (text) => {
        expect(Math.abs(readDate(text, 'dmy')) > 3e6).toBe(false);
      }),
      { seed: 3, numRuns: 10_000 },
    );
  });
});

describe('fitDateOrder', () => {
  test('one date that reads one way settles the column', () => {
    expect(orderOf('1/2/14', '8/28/14')).toBe('mdy');
    expect(orderOf('1/2/14', '28/8/14 10:00')).toBe('dmy');
  });

  test('needs nothing where the order changes nothing, or dots show it', () => {
    expect(orderOf('2014-01-02', '3/3/2014', '2 Jan 2014')).toBeNull();
    expect(orderOf('01.02.2014')).toBeNull();
    expect(periodReader({ order: null })('01.02.2014')?.start).toBe(days('2014-02-01'));
  });

  test('a slip among many does not unsettle it', () => {
    expect(
      fitDateOrder(
        [
          ['8/28/14', 50],
          ['28/8/14', 1],
          ['1/2/14', 20],
        ],
        'opened',
      ),
    ).toBe('mdy');
  });

  test('names the column, a value and the option where it cannot tell', () => {
    expect(() => orderOf('03/04/2014', '01/02/2014')).toThrow(/"opened"[^]*"01\/02\/2014"[^]*"order"/);
    expect(() => orderOf('1/2/14', '8/28/14', '28/8/14')).toThrow('both "28/8/14" and "8/28/14"');
  });
});

test.each([
  ['44269', days('2021-03-14')],
  [{ json: '44269.5' }, days('2021-03-14T12:00Z')],
  [' 44269,333333333 ', days('2021-03-14T08:00Z')],
  ['20210314', days('2021-03-14')],
  ['2021', NaN],
  ['02134', NaN],
])('in a column known to hold dates, %j is day %d', (cell, day) => {
  expect(periodReader({ order: 'dmy' })(cell)?.start ?? NaN).toBe(day);
});

test('a serial alone is no sign of a date', () => {
  expect(readDate('44269', 'dmy')).toBeNaN();
});
