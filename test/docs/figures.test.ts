import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pageOf } from '../../bench/report/docs.mjs';
import { proseOf } from './pages.js';

test("performance.md shows the benchmark's record, of scenarios that exist", () => {
  const record = JSON.parse(readFileSync('bench/report/figures.json', 'utf8'));
  expect(readFileSync('docs/performance.md', 'utf8')).toBe(pageOf(record));
  const scenarios = readdirSync('bench/scenarios').map((file) => file.replace(/^\d+-|\.mjs$/g, ''));
  expect(scenarios).toEqual(expect.arrayContaining(Object.keys(record)));
});

test('errors.md names exactly the codes that there are', () => {
  const source = readdirSync('src/core/codes').map((file) => readFileSync(`src/core/codes/${file}`, 'utf8'));
  const codes = new Set(source.join().match(/(?<=')[a-z]+(-[a-z]+)*(?=')/g));
  const firstCells = proseOf('docs/errors.md').match(/^\| `[^|]+/gm)!;
  expect(new Set(firstCells.join().match(/(?<=`)[a-z-]+(?=`)/g))).toEqual(codes);
});
