// The examples give the same lists however people and spreadsheets save them.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { match } from '../../src/index.js';

type Rows = string[][];

const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;

function csv(rows: Rows, { separator = ',', end = '\n', quotesAll = false } = {}): string {
  const write = (cell: string) =>
    quotesAll || /["\n]/.test(cell) || cell.includes(separator[0]) ? quoted(cell) : cell;
  return rows.map((row) => row.map(write).join(separator) + end).join('');
}

/** Leaves the header as it is. */
const retyped = ([header, ...body]: Rows, from: RegExp, to: string): Rows => [
  header,
  ...body.map((row) => row.map((cell) => cell.replace(from, to))),
];
const objects = ([header, ...body]: Rows) =>
  body.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
const empty = (rows: Rows) => rows[0].map(() => '');
const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;

const WAYS: [name: string, save: (rows: Rows) => string | Buffer, extension?: string][] = [
  ['with a byte order mark and CRLF', (rows) => `\ufeff${csv(rows, { end: '\r\n' })}`],
  ['with CR alone', (rows) => csv(rows, { end: '\r' })],
  ['with no last line end', (rows) => csv(rows).trimEnd()],
  ['in Windows-1252', (rows) => iconv.encode(csv(rows), 'windows-1252')],
  ['as Unicode text', (rows) => iconv.encode(csv(rows, { separator: '\t', end: '\r\n' }), 'utf-16'), 'txt'],
  ['with every cell quoted', (rows) => csv(rows, { quotesAll: true })],
  ['with a space after each comma', (rows) => csv(rows, { separator: ', ' })],
  ['with a line that names the separator', (rows) => `sep=;\n${csv(rows, { separator: ';' })}`],
  ['with semicolons and decimal commas', (rows) => csv(retyped(rows, /^(-?\d+)\.(\d+)$/, '$1,$2'), { separator: ';' })],
  ['with the day first', (rows) => csv(retyped(rows, ISO_DATE, '$3.$2.$1'))],
  ['with the month first', (rows) => csv(retyped(rows, ISO_DATE, '$2/$3/$1'))],
  ['with midnight after each date', (rows) => csv(retyped(rows, ISO_DATE, '$& 00:00:00'))],
  ['with N/A for blanks', (rows) => csv(retyped(rows, /^$/, 'N/A'))],
  ['with no-break spaces after cells', (rows) => csv(retyped(rows, /.$/, '$&\u00a0'))],
  ['under a title', (rows) => csv([empty(rows).with(0, 'Exported on 3 March'), empty(rows), ...rows])],
  ['with empty rows', (rows) => csv([...rows.toSpliced(3, 0, empty(rows)), empty(rows)])],
  ['with empty columns', (rows) => csv(rows.map((row) => ['', ...row, '', '']))],
  ['with the header twice', (rows) => csv(rows.toSpliced(4, 0, rows[0]))],
  [
    'with headers in capitals',
    (rows) =>
      csv(
        rows.with(
          0,
          rows[0].map((name) => name.toUpperCase()),
        ),
      ),
  ],
  ['with the columns reversed', (rows) => csv(rows.map((row) => row.toReversed()))],
  ["with a data frame's index", (rows) => csv(rows.map((row, at) => [at === 0 ? '' : `${at - 1}`, ...row]))],
  ['gzipped', (rows) => gzipSync(csv(rows)), 'csv.gz'],
  ['as JSON', (rows) => JSON.stringify(objects(rows), null, 2), 'json'],
  [
    'as JSON Lines',
    (rows) =>
      objects(rows)
        .map((row) => JSON.stringify(row))
        .join('\n'),
    'jsonl',
  ],
];

let folder: string;
beforeAll(async () => void (folder = await mkdtemp(join(tmpdir(), 'matchloom-'))));
afterAll(() => rm(folder, { recursive: true }));

describe.each([
  ['forms/learners.csv', 'forms/coaches.csv', undefined],
  ['job-board/candidates.csv', 'job-board/jobs.csv', 'job-board/model.json'],
  ['mentoring/mentees.csv', 'mentoring/mentors.csv', 'mentoring/model.json'],
  ['dating/profiles.csv', undefined, 'dating/model.json'],
  ['linkage/catalogue.csv', 'linkage/offers.csv', 'linkage/model.json'],
])('%s gives the same lists', (...names) => {
  const [left, right, model] = names.map((name) => name && `examples/${name}`);
  const listsOf = (file: string) => match({ left: file, right, model, threads: 1 });
  let [rows, expected]: [Rows, Awaited<ReturnType<typeof listsOf>>] = [[], []];
  beforeAll(async () => {
    [rows, expected] = [parse(await readFile(left)), await listsOf(left)];
    expect(expected.flatMap(({ matches }) => matches).length).toBeGreaterThan(10);
  });

  test.each(WAYS)('%s', async (_, save, extension = 'csv') => {
    const file = join(folder, `saved.${extension}`);
    await writeFile(file, save(rows));
    expect(await listsOf(file)).toEqual(expected);
  });
});
