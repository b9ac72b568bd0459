import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { cellNumbers, cellText } from '../../core/cell.js';
import { cellsFromJson } from '../../core/json-cells.js';
import { spellNumber } from '../../core/json-spelling.js';
import { CsvRecords } from './csv/records.js';
import { readTable } from './read-table.js';
import { tableFromRows } from './table-from-rows.js';

const numbersOf = (row: number): number[] =>
  Array.from({ length: 20 }, (_, i) => (((row * 31 + i * 17) % 101) - 50) / 7);

/** As pyarrow was given them. Row 6 holds a NaN, and the rows repeat after 20. */
function listOf(row: number, round: (value: number) => number): string {
  const numbers: (number | null)[] = numbersOf(row % 20).map(round);
  if (row === 5 || row === 6) numbers[2] = null;
  return row % 20 === 3 ? '' : JSON.stringify(row === 4 ? [] : row === 7 ? numbers.slice(0, 3) : numbers);
}

test.each([1, 2])(
  'lists of floats in Parquet pages of version %i are kept as numbers, and spelled as ever',
  async (version) => {
    const bytes = readFileSync(`test/fixtures/embeddings-v${version}.parquet`);
    const { columns, size } = await readTable({ name: 'embeddings', bytes });
    const rows = Array.from({ length: size }, (_, row) => row);
    const texts = (name: string): string[] => rows.map((row) => cellText(columns.get(name)!.get(row)));
    expect(size).toBe(24);
    for (const name of ['plain', 'dictionary'])
      expect(texts(name)).toEqual(rows.map((row) => listOf(row, Math.fround)));
    expect(texts('split')).toEqual(rows.map((row) => listOf(row, Number)));
    expect(texts('required')).toEqual(rows.map((row) => JSON.stringify(numbersOf(row).map(Math.fround))));
    for (const [name, column] of [...columns].slice(1)) {
      expect(cellNumbers(column.get(1))).toBeInstanceOf(name === 'split' ? Float64Array : Float32Array);
      expect(column.codeAt(21) === column.codeAt(1)).toBe(name !== 'required');
    }
  },
);

test("a program's arrays are copied, and equal ones are one cell, whatever their type", () => {
  const given = Float32Array.from([0, ...numbersOf(1)]);
  const rows = [given, [-0, ...given.subarray(1)], Float64Array.from(given), numbersOf(2)].map((vector) => ({
    vector,
  }));
  const column = tableFromRows('rows', rows).columns.get('vector')!;
  const spelt = JSON.stringify([...given]);
  given.fill(1);
  expect([0, 1, 2, 3].map((row) => column.codeAt(row))).toEqual([1, 1, 1, 2]);
  expect(cellNumbers(column.get(0))).toBeDefined();
  expect(cellText(structuredClone(column.get(0)))).toBe(spelt);
});

test('a JSON array is spelled as its numbers are one by one', () => {
  const number = fc.constantFrom('0', '-0', '-0.00', '0.50', '-0.001', '12', '-7.25', '1e3', '-2.5E-3');
  const item = fc.tuple(number, fc.constantFrom(',', ', ', ',\n  ', ' , '));
  fc.assert(
    fc.property(fc.array(item, { maxLength: 12 }), number, (items, last) => {
      const cell = cellsFromJson(`{"v": [ ${items.flat().join('')}${last} ]}`).get('v')!;
      expect(cellText(cell)).toBe(`[${[...items.map(([text]) => text), last].map(spellNumber).join(',')}]`);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([',', '\t'])(
  'long runs of numbers pass by the parser, and the records are the same, with %j',
  async (separator) => {
    const run = fc.integer({ min: 20, max: 300 }).map((count) =>
      numbersOf(count)
        .join(', ')
        .repeat(4)
        .slice(0, 4 * count),
    );
    const cell = fc.oneof(
      run.map((text) => `"[${text}]"`),
      run.map((text) => `"a ""b"" ${text}\n${text}"`),
      run.map((text) => `5" ${text}`),
      run,
      fc.constant('word'),
    );
    const lines = fc.array(fc.array(cell, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 8 });
    const write = vi.spyOn(CsvRecords.prototype, 'write');
    let bytes = 0;
    await fc.assert(
      fc.asyncProperty(lines, fc.integer({ min: 400, max: 3000 }), async (rows, step) => {
        const text = rows.map((cells) => `${cells.join(separator)}\n`).join('');
        const parser = new CsvRecords('file', separator);
        const records = [];
        for (let at = 0; at < text.length; at += step)
          records.push(...(await parser.split(Buffer.from(text.slice(at, at + step)), false)).records);
        records.push(...(await parser.split('', true)).records);
        bytes += text.length;
        const options = {
          delimiter: separator,
          relax_column_count: true,
          relax_quotes: true,
          trim: separator !== '\t',
        };
        expect(records.map(({ cells }) => cells)).toEqual(parse(text, options));
      }),
      { seed: 2, numRuns: 60 },
    );
    expect(write.mock.calls.reduce((sum, [text]) => sum + text.length, 0)).toBeLessThan(0.8 * bytes);
    write.mockRestore();
  },
);
