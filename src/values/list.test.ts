import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitSeparator, listReader, readList } from './list.js';

const slowList = (items) =>
  [...new Set(items.map((item) => item.normalize('NFC').trim().split(/\s+/).join(' ').toLowerCase()))].filter(Boolean);

test.each([
  ['oak|Elm | oak||', ['oak', 'elm']],
  ['|', []],
  ['[]', []],
  ["['email', 'phone']", ['email', 'phone']],
  [`[u'a, b', "it's", 'it\\'s', None]`, ['a, b', "it's"]],
  ['{TV,"Cable TV",Kid\'s room}', ['tv', 'cable tv', "kid's room"]],
  ['[1.0, 9007199254740993, null, ["a", "b"]]', ['1.0', '9007199254740993', '["a", "b"]']],
  ['[draft] a|b [old]', ['[draft] a', 'b [old]']],
  ['["\\u0000\\ud800", "\\ud83d\\ude00"]', ['\uFFFD\uFFFD', '😀']],
])('%j holds %j', (text, items) => {
  expect(readList(text, '|')).toEqual(items);
});

test('a JSON number is one item, whatever the separator', () => {
  expect(readList({ json: '1.5' }, '.')).toEqual(['1.5']);
});

test.each([
  ['|', ['oak', '["a", "b"]']],
  ['|', ['New York, NY|Boston, MA', 'Austin, TX']],
  [';', ['a, b; c', 'd']],
  [',', ['english, french', 'german\n']],
  ['\n', ['a\r\nb']],
])('the separator is %j in %j', (separator, cells) => {
  expect(fitSeparator(cells.map((cell) => [cell, 1]))).toBe(separator);
});

test('a stray bar does not outvote the commas', () => {
  expect(
    fitSeparator([
      ['a, b', 50],
      ['a|b', 1],
    ]),
  ).toBe(',');
});

test('a JSON array of any strings gives those strings', () => {
  const item = fc.oneof(
    fc.string(),
    fc.string({ unit: 'grapheme' }).map((text) => text.replaceAll('\0', '')),
  );
  fc.assert(
    fc.property(fc.array(item), (items) => {
      expect(readList({ json: JSON.stringify(items) }, '|')).toEqual(slowList(items));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('separated text gives what a plain split does, short or long', () => {
  const item = fc.string({ unit: fc.constantFrom('a', 'b', 'B', ' ', '\t', 'é', 'e\u0301', ','), maxLength: 2 });
  fc.assert(
    fc.property(fc.array(fc.oneof(item, fc.constantFrom('x', 'y')), { maxLength: 20, size: 'max' }), (items) => {
      expect(readList(items.join('|'), '|')).toEqual(slowList(items));
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test('a reader that remembers items reads every cell as a fresh one does', () => {
  // "Aa" and "BB" have one hash.
  const text = fc.string({ unit: fc.constantFrom('Aa', 'BB', 'a', ' ', 'É', '|', '||', ',', '[', ']') });
  const cell = fc.oneof(
    text,
    text.map((json) => ({ json })),
  );
  for (const separator of ['|', '||']) {
    const read = listReader(separator);
    fc.assert(
      fc.property(cell, (given) => {
        expect(read(given)).toEqual(readList(given, separator));
      }),
      { seed: 4, numRuns: 3000 },
    );
  }
});

test('broken brackets and quotes still give distinct, filled items', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...`[]{}"'\\,u a|`.split('')) }), (noise) => {
      const items = readList(`[${noise}]`, '|');
      expect(items).toEqual(slowList(items));
    }),
    { seed: 3, numRuns: 5000 },
  );
});
