import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fitDecimal } from './decimal.js';
import { readNumber } from './number.js';
import { fitStandIn } from './stand-in.js';

const decimalOf = (...cells) =>
  fitDecimal(
    cells.map((cell) => [cell, 1]),
    'price',
  );

describe('readNumber', () => {
  test.each(
    Object.entries({
      '12': 12,
      '-0': 0,
      ' +3.5 ': 3.5,
      '.5': 0.5,
      '5.': 5,
      '007': 7,
      '1.2E+3': 1200,
      '$1,044.00': 1044,
      '€110.5M': 110_500_000,
      '€1.1M': 1_100_000,
      '£2.5bn': 2.5e9,
      $3m: 3e6,
      '45k': 45_000,
      '1.2 million': 1_200_000,
      'US$ 12': 12,
      '12 EUR': 12,
      'Rs. 1,23,456': 123_456,
      "CHF 1'234.50": 1234.5,
      '93%': 93,
      '93 %': 93,
      '1\u00a0234': 1234,
      '1\u202f234\u202f567': 1_234_567,
      '１２．５': 12.5,
      '−4': -4,
      '(1,200.50)': -1200.5,
      '($12)': -12,
      '$(12)': -12,
      '12-': -12,
      '-$5': -5,
      '$-5': -5,
    }),
  )('%j is %d', (text, value) => {
    expect(readNumber(text, '.')).toBe(value);
  });

  test.each(Object.entries({ '12,5': 12.5, '1.234,5': 1234.5, '1 234,5 €': 1234.5, '1.234': 1234, '1,5E+3': 1500 }))(
    '%j is %d with a decimal comma',
    (text, value) => {
      expect(readNumber(text, ',')).toBe(value);
    },
  );

  test.each(
    '|-|.|$|1,5|1,23|0,123|1.2.3|0x10|1e999|inf|Infinity|NaN|#DIV/0!|about 5|5 kg|5m|12b|10-20|2024-01-31|--5|(-5)|555 1234|10²|½|1_000'.split(
      '|',
    ),
  )('%j is no number', (text) => {
    expect(readNumber(text, '.')).toBeNaN();
  });

  test('a JSON number has a decimal point whatever the column has, and is missing if it overflows', () => {
    expect(['1.234', '1e400', 'true', '[1]'].map((json) => readNumber({ json }, ','))).toEqual([1.234, NaN, NaN, NaN]);
  });

  test('reads back what Intl writes, in the decimal mark fitted from it', () => {
    const locales = fc.constantFrom('en-US', 'en-IN', 'de-DE', 'de-CH', 'fr-FR', 'sv-SE', 'pt-BR', 'nl-NL', 'pl-PL');
    const styles = fc.constantFrom(
      { minimumFractionDigits: 2 },
      { style: 'currency', currency: 'EUR' },
      { style: 'currency', currency: 'USD', currencySign: 'accounting', currencyDisplay: 'narrowSymbol' },
      { style: 'currency', currency: 'GBP', currencyDisplay: 'code' },
    );
    fc.assert(
      fc.property(locales, styles, fc.integer(), (locale, style, cents) => {
        const text = (cents / 100).toLocaleString(locale, style);
        expect(readNumber(text, decimalOf(text)!), text).toBe(cents / 100);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  test('reads back any double', () => {
    fc.assert(
      fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
        expect(readNumber(` ${value}`, '.')).toBe(value + 0);
        expect(readNumber(String(value).replace('.', ','), ',')).toBe(value + 0);
      }),
      { seed: 2, numRuns: 1000 },
    );
  });

  test('noise is finite or missing, and spaces around it change nothing', () => {
    const noise = fc.string({ unit: fc.constantFrom(..."0123456789.,' -−+()$€%eEkM\0\ud800".split('')), maxLength: 9 });
    fc.assert(
      fc.property(noise, fc.constantFrom('.', ','), (text, decimal) => {
        const value = readNumber(text, decimal);
        expect(Math.abs(value)).not.toBe(Infinity);
        expect(readNumber(` ${text} `, decimal)).toBe(value);
      }),
      { seed: 3, numRuns: 10_000 },
    );
  });
});

describe('fitDecimal', () => {
  test.each([
    [null, ['1', '2']],
    ['.', ['1,234', '2.5']],
    ['.', ['1,234', '1,234,567']],
    ['.', ['$1,234']],
    ['.', ['950', '1,200', '1,234']],
    ['.', ['45,000', '52,500']],
    ['.', ['51.507', '48.857', '52']],
    [',', ['1,234', '12,5']],
    [',', ['1,234', '0,125']],
    [',', ['1.234', '1.234.567']],
    [',', ['1,5', '2,5', '3.5']],
  ])('finds %j in %j', (decimal, cells) => {
    expect(decimalOf(...cells)).toBe(decimal);
    expect(decimalOf(...cells.toReversed())).toBe(decimal);
  });

  test.each([
    [['1,234', '5,678']],
    [['950', '1.200']],
    [['950', '1.234']],
    [['45.000', '52.500']],
    [['1.234 €']],
    [['1.234', '1,234']],
  ])('refuses to guess for %j', (cells) => {
    expect(() => decimalOf(...cells)).toThrow(/column "price" are ambiguous[^]*"decimal"/);
  });
});

test.each([
  [[-1, -1, 20_000, 50_000], -1],
  [[-1, 1, 2, 3, 5], -1],
  [[-1, 0, 3], undefined],
  [[-1, 4, 9, 15], undefined],
  [[-99, 1, 2, 5], -99],
  [[-999, -12, 30], -999],
  [[-99, -80, 30], undefined],
  [[1, 2, 5, 99, 99], 99],
  [[20, 50, 75, 99, 99], undefined],
  [[-2, -1, 5], undefined],
  [[-1, -0.5, 5], undefined],
  [[-1, 0, 1], undefined],
  [[-1], undefined],
  [[], undefined],
])('the marker for unknown in %j is %s', (numbers, marker) => {
  const tally = numbers.map((number) => [String(number), 1] as const);
  expect(fitStandIn([{ tally, name: 'n', read: Number }])).toBe(marker);
});

test('plain digits of any length read as Number reads them', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^-?[0-9]{1,12}(\.[0-9]{1,12})?$/), (text) => {
      expect(readNumber(text, '.')).toBe(Number(text) + 0);
    }),
    { seed: 9, numRuns: 5000 },
  );
});
