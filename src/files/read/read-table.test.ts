import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readContent, readRows, xlsxOf, xlsxRow } from '../../../test/support/tables.js';
import { InputError } from '../../core/errors.js';
import { readTable } from './read-table.js';

const CLEAN = 'id,item,price\na,café “noir”,4\nb,thé €,5\n';
const ROWS = [
  ['id', 'item', 'price'],
  ['a', 'café “noir”', '4'],
  ['b', 'thé €', '5'],
];
const utf16 = (text: string) => Buffer.from(text, 'utf16le');
const windows1252 = (text: string) =>
  Buffer.from(text.replace('“', '\x93').replace('”', '\x94').replace('€', '\x80'), 'latin1');

test.each(
  Object.entries({
    clean: CLEAN,
    'no last line end': CLEAN.trimEnd(),
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    semicolons: CLEAN.replaceAll(',', ';'),
    tabs: CLEAN.replaceAll(',', '\t'),
    bars: CLEAN.replaceAll(',', '|'),
    'a sep= line': `sep=^\r\n${CLEAN.replaceAll(',', '^')}`,
    'all quoted, with spaces between': CLEAN.replace(/[^,\n]+/g, ' "$&" '),
    'a byte order mark': `\ufeff${CLEAN}`,
    'UTF-16LE': utf16(`\ufeff${CLEAN}`),
    'UTF-16BE': utf16(`\ufeff${CLEAN}`).swap16(),
    'Windows-1252': windows1252(CLEAN),
    gzip: gzipSync(CLEAN),
    'a title': `Menu\n${CLEAN}`,
    'padded titles and an empty row': `Menu of the day,,\nPrinted 2031-03-02,,\n,,\n${CLEAN}`,
    'a title with a comma': `Menu, spring\n\n${CLEAN}`,
    'a title with a comma, over semicolons': `Menu, spring\n${CLEAN.replaceAll(',', ';')}`,
    comments: `# made by a till, version 2\n${CLEAN}`,
    'a comment as wide as the table': `# made by a till, version 2, in spring\n${CLEAN}`,
    'empty rows': `\n\n${CLEAN.replaceAll('\n', '\n\n,,\n  \n')}`,
    'spaces in the header': CLEAN.replace('id,item', ' id ,\u00a0item'),
    'separators ending every line': CLEAN.replaceAll('\n', ',,\n'),
    'a separator ending the header': CLEAN.replace('\n', ',\n'),
    'a separator ending the rows': CLEAN.replace(/\d/g, '$&,'),
    'two files joined': CLEAN.replace('\nb', '\n\ufeffid,item,price\nb'),
    'a Ctrl-Z at the end': `${CLEAN}\x1a`,
    'a JSON array':
      '[\n {"id": "a", "item": "café “noir”", "price": "4"},\n {"price": "5", "id": "b", "item": "thé €"}\n]',
    'JSON Lines':
      '\ufeff{"id":"a","item":"caf\\u00e9 “noir”","price":"4"}\r\n\r\n{"id":"b"," item":"thé €","price":"5"}',
    xlsx: xlsxOf(ROWS.map((row) => xlsxRow(...row)).join('')),
  }),
)('%s reads as the clean file does', async (_, content) => {
  expect((await readContent(content)).rows).toEqual(ROWS);
});

test.each([
  ['decimal commas between semicolons', 'id;x\na;1,5\nb;2,5', ['id', 'x'], ['a', '1,5'], ['b', '2,5']],
  ['lists wider than the table', 'id,x\na,p|q|r\nb,p|q|s', ['id', 'x'], ['a', 'p|q|r'], ['b', 'p|q|s']],
  ['one column of lists', 'tags\np|q\nr|s', ['tags'], ['p|q'], ['r|s']],
  ['an unnamed index', ',x\n0,p\n1,q', ['(column 1)', 'x'], ['0', 'p'], ['1', 'q']],
  ['an unnamed last column', 'id,x,\na,p,\nb,q,r', ['id', 'x', '(column 3)'], ['a', 'p', ''], ['b', 'q', 'r']],
  ['a header that starts with #', '#,x\n1,p', ['#', 'x'], ['1', 'p']],
  ['a header of words that starts with #', '# of rooms, x\n1,p', ['# of rooms', 'x'], ['1', 'p']],
  ['a header in brackets', '[id],[x]\na,p', ['[id]', '[x]'], ['a', 'p']],
  ['a repeated column name', 'id,x,x\na,p,q', ['id', 'x', 'x (2)'], ['a', 'p', 'q']],
  ['bare quotes between tabs', 'id\tx\na\t"Hi" she said', ['id', 'x'], ['a', '"Hi" she said']],
  ['cells as typed, but for spaces around them', 'id,x\n007, Rowing ', ['id', 'x'], ['007', 'Rowing']],
  ['codes wrapped as formulas', 'id,x\n="007","=""01"""\nb,=1+2', ['id', 'x'], ['007', '01'], ['b', '=1+2']],
  ['a quote inside a bare cell', 'id,x\na,5" disk\nb,3" disk', ['id', 'x'], ['a', '5" disk'], ['b', '3" disk']],
  ['quoted lines between tabs', 'id\tx\na\t"""Hi""\r\nshe said"', ['id', 'x'], ['a', '"Hi"\nshe said']],
  ['a header alone', 'id,x\n', ['id', 'x']],
  ['nothing', '', []],
])('%s', async (_, content, ...rows) => {
  expect((await readContent(content)).rows).toEqual(rows);
});

test('keys that differ only in their spelling are one column, unless a row has both', async () => {
  expect((await readContent('{"id":"a","Age":"1"}\n{"id":"b","age":"2"}')).rows).toEqual([
    ['id', 'Age'],
    ['a', '1'],
    ['b', '2'],
  ]);
  expect((await readContent('{"x":"1","X":"2"}')).rows[0]).toEqual(['x', 'X']);
});

test('says what it assumed', async () => {
  const { notes } = await readContent(windows1252('Café menu\nid,x,x\na,p,q'));
  expect(notes.join('\n')).toMatch(/Windows-1252.*"Café menu" above it.*more than one column is called "x"/s);
});

test.each([
  ['id,x\na,p\nb,p,q\n', 'line 3 has 3 cells, but the header has 2'],
  ['id,x\n1,p,q\n2,p,q\n', 'line 2 has 3 cells'],
  ['id,x,y\na,"p\nq",r\nb,p\n', 'line 4 has 2 cells'],
  ['id,name,note\na,Oslo,\nb,New York, NY,\n', 'line 3 has 4 cells'],
  ['id,x\na,p|q|r,s\nb,p|q|r\nc,p|q|r\n', 'line 2 has 3 cells'],
  ['id,x\na,"p\nb,q\n', 'on line 2 is never closed'],
  ['id,x\na,"p\nb,"q"\n', 'on line 2 is followed by more text'],
  ['id\tx\n\na\t"p\nb\t"q" r\n', 'on line 3 is followed by more text'],
  ['id,x,y\r\n\r\na,"p\r\nq",r\r\n\r\nb,p\r\n', 'line 6 has 2 cells'],
  ['{"id":1}\n{"id":2,}\n', 'line 2 should have a key'],
  ['{"id":1}\n{"id":2\n{"id":3}', 'after the row that starts on line 2'],
  ['{"id":1}\n[2]\n', 'line 2 should have an object'],
  ['[{"id":1},\n{"id":2}', 'closing ]'],
  ['{"rows":[{"id":1},{"id":2}]}', 'inside the key "rows"'],
  [gzipSync(CLEAN).subarray(0, 30), 'cannot be read as gzip'],
  [xlsxOf(xlsxRow('id')).subarray(0, 200), 'cannot be read as xlsx'],
  [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'old .xls'],
  [Buffer.from([...Array(256).keys()]), 'is not text'],
])('refuses a broken file: %#', async (content, message) => {
  await expect(readContent(content)).rejects.toThrow(message);
});

test.each([
  ['CSV', 'id,x\na,p\nb,q\0r\n'],
  ['JSON', '{"id":"a","x":"p"}\n\n{"id":"b","x":"q\\ud800r"}'],
  ['xlsx', xlsxOf(xlsxRow('id', 'x') + xlsxRow('a', 'p') + xlsxRow('b', 'q_x0000_r'))],
])('%s: NUL and lone surrogates are replaced, and their place is known', async (_, content) => {
  const { table, rows } = await readContent(content);
  expect(rows[2]).toEqual(['b', 'q\ufffdr']);
  expect([table.firstMendedRow('id'), table.firstMendedRow('x'), table.lineOf(1)]).toEqual([undefined, 1, 3]);
});

test.each(['csv', 'utf-16', 'jsonl', 'json'])(
  '%s: rows that straddle the pieces of a long file are whole',
  async (format) => {
    const rows = Array.from({ length: 30_000 }, (_, i) => ({
      id: `n${i}`,
      text: `😀é\n"${'😀'.repeat(i % 19)}`,
      n: i * 1000,
    }));
    const csv = `id,text,n\n${rows.map(({ id, text, n }) => `${id},"${text.replace('"', '""')}",${n}`).join('\r\n')}`;
    const content = {
      csv,
      'utf-16': utf16(`\ufeff${csv}`),
      json: JSON.stringify(rows),
      jsonl: rows.map((row) => JSON.stringify(row)).join('\n'),
    }[format]!;
    const read = await readContent(content);
    const isJson = format.startsWith('json');
    expect(JSON.stringify(read.rows.slice(1))).toBe(
      JSON.stringify(rows.map(({ id, text, n }) => [id, text, isJson ? { json: `${n}` } : `${n}`])),
    );
    expect(read.table.lineOf(29_999)).toBe({ json: 1, jsonl: 30_000 }[format] ?? 60_000);
  },
);

// The two fixtures were written with openpyxl and pyarrow.
test('a workbook reads as its author sees it', async () => {
  const { rows, notes, table } = await readRows('test/fixtures/stock.xlsx');
  expect(rows).toEqual([
    ['id', 'item', 'price', 'share', 'zip', 'added', 'open'],
    [{ json: '1' }, 'lamp 😀 & <shade>', { json: '40.5' }, { json: '85' }, '00420', '2031-03-02', { json: 'true' }],
    [{ json: '2' }, 'desk\nlarge', '', { json: '7' }, { json: '10115' }, '2031-03-02T09:30:00', { json: 'false' }],
  ]);
  expect(notes[0]).toContain('Only "Stock" is read');
  expect(table.lineOf(0)).toBe(4);
});

test('Parquet keeps the digits of its numbers', async () => {
  expect((await readRows('test/fixtures/stock.parquet')).rows).toEqual([
    ['id', 'item', 'weight', 'price', 'added', 'tags', 'size'],
    [
      { json: '9007199254740993' },
      'lamp',
      { json: '0.1' },
      { json: '12345678901234567890.50' },
      '2031-03-02',
      { json: '["oak","elm"]' },
      { json: '{"h":2,"w":1}' },
    ],
    [{ json: '2' }, 'desk', '', { json: '-0.05' }, '', { json: '[]' }, ''],
    [{ json: '3' }, '', { json: '2.5' }, '', '', '', ''],
  ]);
});

// Written with pyarrow and DuckDB.
test('Parquet has bytes, times, intervals and columns of one name', async () => {
  const { rows, codes } = await readRows('test/fixtures/rare-types.parquet');
  expect(rows).toEqual([
    ['key', 'word', 'hash', 'ms', 'us', 'ns', 'x', 'x (2)', 'x (3)'],
    ['ff01', 'café', '00010203', '09:30:00', '09:30:05', '00:00:01', { json: '{"a":1,"b":"x"}' }, 'p', { json: '[1]' }],
    ['fe01', '', '09080706', '', '23:00:00', '12:00:00', { json: '{"a":2,"b":"y"}' }, 'q', { json: '[2,3]' }],
  ]);
  expect(codes).toEqual(['repeated-header', 'repeated-header']);
  expect((await readRows('test/fixtures/interval.parquet')).rows.slice(1)).toEqual([
    ['a', { json: '32.5' }],
    ['b', ''],
  ]);
});

test('a path that is no file is an input error', async () => {
  await expect(readTable('test/fixtures/absent.csv')).rejects.toThrow(/absent.csv: there is no such file/);
  await expect(readTable('test/fixtures')).rejects.toThrow(/it is a folder/);
});

test('an abort stops the reading', async () => {
  const stop = new AbortController();
  const bytes = Buffer.from('a,b\n'.repeat(500_000));
  const options = { signal: stop.signal, onProgress: () => stop.abort(new Error('Stopped')) };
  await expect(readTable({ name: 'the file', bytes }, options)).rejects.toThrow('Stopped');
});

const CELLS = xlsxRow('id', 'x') + Array.from({ length: 9 }, (_, i) => xlsxRow(`n${i}`, `value number ${i}`)).join('');

describe.each([
  ['CSV', Buffer.from(`Menu\n${CLEAN}c,"p\n""q""",6\n`), false],
  ['JSON', Buffer.from('[{"id":"a\\n","x":[1.5e3,{"k":null}]},{"id":-0,"y":true}]'), false],
  ['Parquet', readFileSync('test/fixtures/stock.parquet'), false],
  // Stored with no compression, so that nothing but the checksum can notice a changed letter.
  ['gzip', gzipSync(CLEAN, { level: 0 }), true],
  ['xlsx', xlsxOf(CELLS, { level: 0 }), true],
  ['deflated xlsx', xlsxOf(CELLS), true],
])('damaged %s', (_, whole, hasChecksum) => {
  test(hasChecksum ? 'gives the original cells, or an error' : 'is read or refused, and never crashes', async () => {
    const { rows } = await readContent(whole);
    // Without its first bytes, a file is of another format.
    const edit = fc.tuple(
      fc.integer({ min: hasChecksum ? 4 : 0, max: whole.length - 1 }),
      fc.integer({ min: 0, max: 255 }),
    );
    let refused = 0;
    await fc.assert(
      fc.asyncProperty(fc.noBias(fc.array(edit, { minLength: 1, maxLength: 3 })), async (edits) => {
        const bytes = Buffer.from(whole);
        for (const [at, byte] of edits) bytes[at] = byte;
        const read = await readContent(bytes).catch((error: Error) => error);
        if (read instanceof Error) refused++;
        if (read instanceof Error) expect(read).toBeInstanceOf(InputError);
        else if (hasChecksum) expect(read.rows).toEqual(rows);
      }),
      { seed: 1, numRuns: 200 },
    );
    expect(refused).toBeGreaterThan(20);
  });
});

test.each([
  ['CSV', Buffer.from(`id,x\n${'a,b\n'.repeat(2 ** 18)}`)],
  ['JSON Lines', Buffer.from('{"id":"a","x":"b"}\n'.repeat(2 ** 17))],
])('%s in memory gives way to the event loop while it is read', async (_, bytes) => {
  let turns = 0;
  let next = setImmediate(function count() {
    turns++;
    next = setImmediate(count);
  });
  await readTable({ name: 'the file', bytes }).finally(() => clearImmediate(next));
  expect(turns).toBeGreaterThanOrEqual(bytes.length / 2 ** 18);
});
