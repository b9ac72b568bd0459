import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellsFromJson } from '../core/json-cells.js';
import { NodeTable } from '../core/node-table.js';
import { PlainMetadata } from './plain-metadata.js';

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
  ),
);
const metadata = fc
  .uniqueArray(fc.tuple(name, value), { selector: ([key]) => key, maxLength: 4 })
  .map((members) => `{${members.map(([key, json]) => `${JSON.stringify(key)}: ${json}`).join(', ')}}`);

test('gives the table that the general reader gives', () => {
  const [quick, general] = [new NodeTable(), new NodeTable()];
  const plain = new PlainMetadata(quick);
  let declined = 0;
  for (const [row, text] of fc.sample(metadata, { numRuns: 5000, seed: 1 }).entries()) {
    general.append(`n${row}`, cellsFromJson(text));
    plain.load(`{}\n${text}\n{}`);
    if (plain.append(`n${row}`, 3, 3 + text.length) === undefined) {
      quick.append(`n${row}`, cellsFromJson(text));
      declined++;
    }
    expect(quick.cellsOf(row)).toEqual(general.cellsOf(row));
  }
  expect(declined).toBeLessThan(4000);
  for (const [key, column] of general.columns) expect(quick.column(key).values).toEqual(column.values);
});
