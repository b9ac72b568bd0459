import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listReader, readList } from './list.js';
import { fitListSpelling } from './list-spelling.js';
import { normaliseCategory } from './category.js';

const BARS = { separator: '|' };
const slowList = (items) => [...new Set(items.map(normaliseCategory))].filter(Boolean);

test.each([
  ['oak|Elm | oak||', ['oak', 'elm']],
  ['|', []],
  ['[]', []],
  ["['email', 'phone']", ['email', 'phone']],
  [`[u'a, b', "it's", 'it\\'s', None]`, ['a, b', "it's"]],
  ['{TV,"Cable TV",Kid\'s room}', ['tv', 'cable tv', "kid's room"]],
  ['[1.0, 9007199254740993, null, ["a", "b"]]', ['1', '9007199254740993', '["a", "b"]']],
  ['[draft] a|b [old]', ['[draft] a', 'b [old]']],
  ['["\\u0000\\ud800", "\\ud83d\\ude00"]', ['\uFFFD\uFFFD', '😀']],
])('%j holds %j', (text, items) => {
  expect(readList(text, BARS)).toEqual(items);
});

test('a JSON number is one item, whatever the separator', () => {
  expect(readList({ json: '1.5' }, { separator: '.' })).toEqual(['1.5']);
});

const itemsOf = (...columns) => {
  const spelling = fitListSpelling(...columns.map((cells) => cells.map((cell) => [cell, 2])));
  return columns.flat().map((cell) => readList(cell, spelling).join('/'));
};

test.each([
  [[['New York, NY|Boston, MA', 'Austin, TX']], ['new york, ny/boston, ma', 'austin, tx']],
  [[['a, b; c', 'd']], ['a, b/c', 'd']],
  [[['english, french', 'german\n']], ['english/french', 'german']],
  [[['a\r\nb']], ['a/b']],
  [[['sql, go', 'sql; go', 'go, rust']], ['sql/go', 'sql/go', 'go/rust']],
  [
    [['sql|go'], ['css, rust']],
    ['sql/go', 'css/rust'],
  ],
  [
    [['Hull, UK|Oslo'], ['Hull, UK']],
    ['hull, uk/oslo', 'hull, uk'],
  ],
  [[['Arts (film, music), Law']], ['arts (film, music)/law']],
  [[['登山、読書', 'سفر، رياضة']], ['登山/読書', 'سفر/رياضة']],
  [[['Q&amp;A; R&amp;D']], ['q&a/r&d']],
  [[["['a' 'b']", 'c("a", "b")', "('a', 'b')", "array(['a', 'b'], dtype=object)"]], ['a/b', 'a/b', 'a/b', 'a/b']],
  [[['Writing, editing, and print, Law', 'Law, Tax']], ['writing, editing, and print/law', 'law/tax']],
  [
    [['Food, Drink', 'Law, Food, Drink', 'Food, Drink, Tax', 'Law']],
    ['food, drink', 'law/food, drink', 'food, drink/tax', 'law'],
  ],
])('the columns %j hold %j', (columns, items) => {
  expect(itemsOf(...columns)).toEqual(items);
});

test('a JSON array of any strings gives those strings', () => {
  const item = fc.oneof(
    fc.string(),
    fc.string({ unit: 'grapheme' }).map((text) => text.replaceAll('\0', '')),
  );
  fc.assert(
    fc.property(fc.array(item), (items) => {
      expect(readList({ json: JSON.stringify(items) }, BARS)).toEqual(slowList(items));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('separated text gives what a plain split does, short or long', () => {
  const item = fc.string({ unit: fc.constantFrom('a', 'b', 'B', ' ', '\t', 'é', 'e\u0301', ','), maxLength: 2 });
  fc.assert(
    fc.property(fc.array(fc.oneof(item, fc.constantFrom('x', 'y')), { maxLength: 20, size: 'max' }), (items) => {
      expect(readList(items.join('|'), BARS)).toEqual(slowList(items));
    }),
    { seed: 2, numRuns: 3000 },
  );
});

test('a reader that remembers items reads every cell as a fresh one does', () => {
  // "Aa" and "BB" have one hash.
  const text = fc.string({
    unit: fc.constantFrom('Aa', 'BB', 'a', ' ', 'É', '|', '||', ',', '[', ']', ';', '、', '(', ')', '&amp;'),
  });
  const cell = fc.oneof(
    text,
    text.map((json) => ({ json })),
  );
  for (const spelling of [BARS, { separator: '||' }, {}, { separators: [','] }, { separators: ['|', ','] }]) {
    const read = listReader(spelling);
    fc.assert(
      fc.property(cell, (given) => {
        expect(read(given)).toEqual(readList(given, spelling));
      }),
      { seed: 4, numRuns: 3000 },
    );
  }
});

test('broken brackets and quotes still give distinct, filled items', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...`[]{}"'\\,u a|`.split('')) }), (noise) => {
      const items = readList(`[${noise}]`, BARS);
      expect(items).toEqual(slowList(items));
    }),
    { seed: 3, numRuns: 5000 },
  );
});
