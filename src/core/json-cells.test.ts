import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from './errors.js';
import { cellsFromJson, cellsFromObject, cellsToJson } from './json-cells.js';

const objects = fc.dictionary(fc.string({ unit: 'grapheme' }), fc.jsonValue({ stringUnit: 'grapheme', maxDepth: 4 }));

test('text and objects give the same cells, with the values that JSON.parse finds', () => {
  fc.assert(
    fc.property(objects, fc.constantFrom(0, 2), (object, indent) => {
      const text = JSON.stringify(object, null, indent);
      const cells = cellsFromJson(text);
      expect(cells).toEqual(cellsFromObject(object));
      expect(cellsFromJson(cellsToJson(cells))).toEqual(cells);
      for (const [key, value] of Object.entries(JSON.parse(text))) {
        const cell = cells.get(key)!;
        expect(typeof cell === 'string' ? cell : JSON.parse(cell.json)).toEqual(value ?? '');
      }
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('accepts just the texts that JSON.parse does', () => {
  const unit = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    ',',
    ':',
    '"k"',
    '"k":',
    '"',
    '\\',
    '1',
    '0',
    '-',
    '.',
    'e',
    ' ',
    'null',
  );
  const succeeds = (run: () => unknown, refusal: new (...args: never[]) => Error) => {
    try {
      return run() !== undefined;
    } catch (error) {
      expect(error).toBeInstanceOf(refusal);
      return false;
    }
  };
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 6 }), (soup) => {
      const text = `{"x":${soup}}`;
      expect(succeeds(() => cellsFromJson(text), InputError)).toBe(succeeds(() => JSON.parse(text), SyntaxError));
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test.each([
  ['9007199254740993', '9007199254740993'],
  ['1.50', '1.50'],
  ['1e2', '100'],
  ['1.50E+1', '15.0'],
  ['-12.5e-3', '-0.0125'],
  ['0.05e1', '0.5'],
  ['-0.0', '0.0'],
  ['1e-99999', '0'],
  ['[ 1e999 , NaN ]', '[null,null]'],
  ['{"bb": 1, "é": 2, "c": "\\u0041\\u0000", "c": "\\/"}', '{"c":"/","bb":1,"é":2}'],
])('%s is spelt %s, as jsonb would', (source, json) => {
  expect(cellsFromJson(`{"x":${source}}`).get('x')).toEqual({ json });
});

test('a number that overflows is missing', () => {
  expect(cellsFromJson('{"x":1e999}').get('x')).toBe('');
  expect(cellsFromObject({ x: Infinity }).get('x')).toBe('');
});

test('values that JSON lacks become cells too', () => {
  const row = { day: new Date('2031-03-02'), id: 2n ** 64n, vector: Float32Array.of(1, 0.5), tags: new Set(['a\0']) };
  expect(cellsToJson(cellsFromObject(row))).toBe(
    '{"day":"2031-03-02","id":18446744073709551616,"vector":[1,0.5],"tags":["a\ufffd"]}',
  );
});

test('a value that holds itself is too deep', () => {
  const loop: unknown[] = [];
  loop.push(loop);
  expect(() => cellsFromObject({ loop })).toThrow('32 levels');
});
