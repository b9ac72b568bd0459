import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPlainNumbers } from './plain-numbers.js';
import { readVector } from './vector.js';

test.each(['[1,-0.5]', ' [ 1.0, -5e-1 ] ', '[ 1.  -0.5]', '{1,-.5}'])('%j is a vector', (text) => {
  expect(readVector(text)).toEqual([1, -0.5]);
});

test.each(['', '[]', '1,2', '[1,,2]', '[1,"2"]', '[1,null]', '[[1,2]]', '[1,1e999]', '[0x1]', '{"a":1}'])(
  '%j is none',
  (text) => {
    expect(readVector(text)).toBeUndefined();
  },
);

test('reads back any array of doubles', () => {
  const component = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  fc.assert(
    fc.property(fc.array(component, { minLength: 1 }), (vector) => {
      expect(readVector({ json: JSON.stringify(vector) })).toEqual(vector);
      expect(readVector(`[${vector.join(' ')}]`)).toEqual(vector);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('noise gives finite numbers or nothing', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'[]19e-., "'.split('')) }), (noise) => {
      expect(readVector(`[${noise}]`)?.every(Number.isFinite)).not.toBe(false);
    }),
    { seed: 2, numRuns: 5000 },
  );
});

test('reads each number as Number does, also beside the middle of two doubles', () => {
  const digits = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...'0123456789'.split('')), minLength, maxLength, size: 'max' });
  const spelt = fc
    .tuple(fc.constantFrom('', '-'), digits(1, 3), digits(0, 32), fc.constantFrom('', '', 'e-05', 'E+3', 'e22'))
    .map(([sign, whole, fraction, exponent]) => `${sign}${whole}.${fraction}${exponent}`);
  const single = fc.float({ min: -1, max: 1, noNaN: true }).map(String);
  // Doubles from 2^50 lie a quarter apart.
  const nearTie = fc
    .tuple(fc.nat(1e9), fc.constantFrom('125', '375', '1250000000001', '3749999999999'))
    .map(([whole, fraction]) => `${2 ** 50 + whole}.${fraction}`);
  fc.assert(
    fc.property(fc.array(fc.oneof(spelt, single, nearTie), { minLength: 30, maxLength: 30 }), (numbers) => {
      expect(Array.from(readPlainNumbers(`[${numbers.join(', ')}]`)!)).toEqual(numbers.map(Number));
    }),
    { seed: 3, numRuns: 500 },
  );
});
