import { expect, test } from 'vitest';
import { searchPatterns } from './search-patterns.js';

const finds = (typed: string, ...values: string[]) =>
  searchPatterns(typed).every((pattern) => new RegExp(pattern, 'u').test(JSON.stringify(values)));

test.each([
  ['muller zoe', 'Zoë Müller'],
  ['MÜLLER, Zoë', 'zoe muller'],
  ['zoe m', 'Zoë Müller'.normalize('NFD')],
  ['lukasz soren', 'Łukasz Søren'],
  ['strasse', 'Straße'],
  ['Straße', 'STRASSE'],
  ['isik', 'IŞIK'],
  ['Işık', 'İsik'],
  ['nguyen', 'Nguyễn'],
  ['οδυσσεασ', 'Οδυσσέας'],
  ['петр', 'Пётр'],
  ['김민', '김민준'.normalize('NFD')],
  ["o'neil", 'O’Neil'],
  ['c++ (a-z)^', 'C++ (A-Z)^'],
  ['nick', 'office\\nick'],
  ['𠮷田', '𠮷田'],
])('%j finds %j', (typed, value) => expect(finds(typed, value)).toBe(true));

test.each([
  ['a.c', ['abc']],
  ['zoe smith', ['Zoë Müller']],
  ['nick', ['so\nick']],
  ['ab', ['a', 'b']],
  ['か', ['が']],
])('%j does not find %j', (typed, values) => expect(finds(typed, ...values)).toBe(false));

test('a whole essay is refused', () => {
  expect(() => searchPatterns('x'.repeat(1001))).toThrow(expect.objectContaining({ code: 'bad-argument' }));
});
