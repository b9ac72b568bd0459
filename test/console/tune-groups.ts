// Invented people, and models of them, for the tests of the Tune page.
import type { Model } from '../../src/index.js';

const rowsOf = (header: string[], ...rows: string[][]) =>
  rows.map((row) => Object.fromEntries(header.map((column, index) => [column, row[index]])));

// For "a": b scores 3/4 by city, c and d score 1/8 and 1/20 by age, and the rule bars e.
export const CLUB = rowsOf(
  ['id', 'name', 'city', 'age', 'club', 'youngest', 'height', 'fee', 'belt', 'C++ level'],
  ['a', 'Ada Quill', 'York', '30', 'chess', '25', '170', '1,234', 'white', 'Beginner'],
  ['b', 'Bo Reed', 'York', '60', 'chess', 'Any', '182', '2,345', 'white', 'Beginner'],
  ['c', 'Cy Marsh', 'Bath', '35', 'chess', '30', 'tall', '3,456', 'green', 'Intermediate'],
  ['d', 'Di Fenn', 'Bath', '38', 'chess', 'Any', '165', '4,567', 'black', 'Expert'],
  ['e', 'Ed Lark', 'York', '30', 'rowing', '20', '175', '5,678', 'black', 'Expert'],
);

export const CLUB_MODEL: Model = {
  topK: 2,
  threshold: 0.01,
  fields: [
    { column: 'city', compare: 'category', weight: 3 },
    { column: 'age', compare: 'number', scale: 10 },
  ],
  rules: [{ rule: 'same', column: 'club' }],
};

export const MENTEES = rowsOf(
  ['id', 'born', 'about', 'phone', 'lat', 'lon', 'needs', 'first choice'],
  ['s1', '2005-04-13', 'maps and old trains', '0161 496 0001', '53.4', '-2.2', 'sql', 't1'],
  ['s2', '2007-11-30', 'bread and bicycles', '0161 496 0002', '53.8', '-1.5', 'sql;go', 't2'],
);

export const MENTORS = rowsOf(
  ['id', 'born', 'about', 'phone', 'lat', 'lon', 'skills', 'rating', 'remote'],
  ['t1', '1980-01-20', 'old maps', '+44 161 496 0001', '53.5', '-2.3', 'sql;go', '4', 'no'],
  ['t2', '1975-06-15', 'fast bicycles', '+44 161 496 0009', '51.5', '-0.1', 'sql;go;c', '5', 'yes'],
);

/** With keys that the page has no control for, too. */
export const EVERY_KEY: Model = {
  derive: { age: { yearsSince: 'born', order: 'dmy' } },
  today: '2031-03-25',
  balance: 0.3,
  missing: ['unknown'],
  search: 'exact',
  topK: 5,
  threshold: 0.07,
  fields: [
    { compare: 'number', column: 'age', prefer: 'atMost', scale: 10, unknown: null, ifBlank: { against: 1 } },
    { compare: 'text', column: ['about'], tokens: 'words', ifBlank: 0.25, weight: 2 },
    { compare: 'category', column: 'phone', normalize: 'phone' },
    { compare: 'category', column: 'first choice', against: 'id' },
    { compare: 'list', column: 'needs', against: 'skills', over: 'column', separator: ';' },
    { compare: 'geo', column: ['lat', 'lon'] },
    { compare: 'boost', column: 'rating', from: 1, to: 5, side: 'right' },
  ],
  rules: [
    { rule: 'covers', column: 'skills', wanted: 'needs', separator: ';', mutual: false },
    {
      rule: 'any',
      rules: [
        { rule: 'is', side: 'right', column: 'remote', values: [true] },
        { rule: 'near', column: ['lat', 'lon'], km: 80 },
      ],
    },
    { rule: 'none', rules: [{ rule: 'is', column: 'born', min: '2020-01-01' }] },
    { rule: 'shares', column: 'needs', against: 'skills' },
  ],
};
