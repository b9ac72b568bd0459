import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsFromJson } from '../core/json-cells.js';
import { NodeTable } from '../core/node-table.js';
import { MetadataReader } from './metadata-reader.js';
import { PageText } from './page-text.js';

const name = fc.constantFrom('', 'a', 'ab', 'b', 'é', '"', 'a\\', '__proto__');
const string = fc.string({ unit: fc.constantFrom('a', '1', ' ', ',', '}', ':', 'é', '😀', '"', '\\'), maxLength: 3 });
const value = fc.oneof(
  { weight: 3, arbitrary: string.map((text) => JSON.stringify(text)) },
  fc.constantFrom(
    '0',
    '1',
    '-12',
    '1.50',
    '-0.5',
    '0.0',
    '9'.repeat(400),
    'true',
    'null',
    '[]',
    '["a", 1]',
    '{"a": 1}',
    '{"}": ["]", "\\"", {}]}',
    '"a text long enough to be copied"',
  ),
);
const metadata = fc
  .uniqueArray(fc.tuple(name, value), { selector: ([key]) => key, maxLength: 4 })
  .map((members) => `{${members.map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(', ')}}`);

function readerOf(isRead: (name: string) => boolean) {
  const [table, page] = [new NodeTable(), new PageText()];
  const reader = new MetadataReader(table, isRead);
  const read = (text: string) => {
    const row = table.append(`n${table.size}`);
    page.load(`{}\n${text}\n{}`);
    reader.read(row, page, 3, 3 + text.length);
    return table.cellsOf(row);
  };
  return { table, reader, read };
}

test('gives the cells that the general reader gives, of the columns that are read', () => {
  const isRead = (key: string) => key !== 'ab' && key !== '"';
  const { table, reader, read } = readerOf(isRead);
  let filled = 0;
  for (const text of fc.sample(metadata, { numRuns: 5000, seed: 1 })) {
    const cells = [...cellsFromJson(text)].filter(([, cell]) => cell !== '');
    expect(read(text)).toEqual(new Map(cells.filter(([key]) => isRead(key))));
    filled += cells.filter(([key]) => key === 'ab').length;
  }
  expect([...table.columns.keys()].sort()).toEqual(['', '__proto__', 'a', 'a\\', 'b', 'é']);
  expect(reader.met.get('ab')).toMatchObject({ filled, column: undefined });
});

test('reads a value that is nested too deep as its text, and keeps the rest of its node', () => {
  const deep = `${'['.repeat(40)}${']'.repeat(40)}`;
  const cells = readerOf(() => true).read(`{"deep": ${deep}, "max_age": 30}`);
  expect(Object.fromEntries(cells)).toEqual({ deep, max_age: { json: '30' } });
});
