import { expect, test } from 'vitest';
import { normalForm } from '../core/normal-form.js';
import { normaliseCategory } from './category.js';
import { paddedWords } from './words.js';

test.each([
  ['C++, C# and .NET', 'c++ c# and net'],
  ['a+b #tag +1', 'a b tag 1'],
  ['J.R.R. D’Avel', 'jrr davel'],
  ['j.t@example.org', 'j t example org'],
  ['call (555) 010-0142', 'call 5550100142'],
  ['1987-04-27 10 20', '1987 04 27 10 20'],
  ['2001 2002 2003', '2001 2002 2003'],
  ['<p><b>Pa</b>stry&nbsp;chef</p><ann@example.org>', 'pastry chef ann example org'],
  ['Łódź STRAẞE İzmir', 'lodz strasse izmir'],
  ['שָׁלוֹם', 'שלום'],
])('the words of %j are %j', (text, words) => {
  expect(paddedWords(text)).toBe(` ${words} `);
});

// What `normalize` has to sort stays short, even where the marks are parted by what is dropped or decoded before it.
test.each(['\u0301\u0323', '\u0301\u200b\u0323', '\uff9e\u0323', '&#x301;&#x323;'])(
  'a stack of %j is cut short',
  (marks) => {
    const text = `a${marks.repeat(50_000)}`;
    expect(normaliseCategory(text).length).toBeLessThan(32);
    expect(paddedWords(text).length).toBeLessThan(34);
  },
);

test('marks that languages stack are all kept', () => {
  expect(normalForm('ệ ကြော် བསྒྲུབས', 'NFKD')).toBe('ệ ကြော် བསྒྲུབས'.normalize('NFKD'));
});
