import { expect, test } from 'vitest';
import { type FileFormat, formatOfFile } from './formats.js';

test.each<[string, FileFormat | undefined, FileFormat]>([
  ['a.XLSX', undefined, 'xlsx'],
  ['a.ndjson', undefined, 'jsonl'],
  ['a.txt', undefined, 'csv'],
  ['a.txt', 'jsonl', 'jsonl'],
  ['/dev/null', 'xlsx', 'xlsx'],
])('%s, asked for as %s, is written as %s', (path, wanted, format) => {
  expect(formatOfFile(path, wanted)).toBe(format);
});

test.each<[string, FileFormat?]>([['a.xls'], ['a.tsv'], ['a.csv.gz'], ['a.json'], ['a.csv', 'xlsx']])(
  '%s is refused',
  (path, wanted) => {
    expect(() => formatOfFile(path, wanted)).toThrow(expect.objectContaining({ code: 'format-unlike-name' }));
  },
);
