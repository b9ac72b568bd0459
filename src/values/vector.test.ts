import fc from 'fast-check';
import { expect, test } from 'vitest';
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
