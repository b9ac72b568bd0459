import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readContent, readRows, xlsxOf, xlsxRow } from '../../test/support/tables.js';
import { LimitError } from './errors.js';
import { LIMITS } from './limits.js';
import { readTable } from '../files/read/read-table.js';

/** Input that never ends can only be refused in bounded memory. */
async function* endless(start: string | Buffer, repeated: string | Buffer) {
  yield Buffer.from(start);
  const chunk = typeof repeated === 'string' ? Buffer.from(repeated.repeat(2 ** 16)) : repeated;
  for (;;) yield chunk;
}

const names = (count: number) => Array.from({ length: count }, (_, i) => `c${i}`);
const nested = (depth: number) => `{"x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;

function xlsxStating(unpackedBytes: number) {
  const file = Buffer.from(xlsxOf(xlsxRow('id').repeat(100)));
  file.writeUInt32LE(unpackedBytes, file.lastIndexOf('PK\x01\x02', undefined, 'latin1') + 24);
  return file;
}

test.each([
  ['an endless line', () => endless('id,x\na,', 'x'), '1 MiB a node'],
  ['an endless quote', () => endless('id,x\na,"', 'x\n'), '1 MiB a node'],
  ['an endless JSON string', () => endless('{"x":"', 'x'), '1 MiB a node'],
  ['a row of few characters and many bytes', () => `id,x\na,${'€'.repeat(400_000)}`, '1 MiB a node'],
  ['a long xlsx cell', () => xlsxOf(xlsxRow('x') + xlsxRow('x'.repeat(8 * 2 ** 20))), '1 MiB a node'],
  ['endless separators', () => endless('', ','), '2,000 columns'],
  ['a wide header', () => names(2001).join(), '2,000 columns'],
  [
    'JSON keys that never repeat',
    () =>
      names(2001)
        .map((name) => `{"${name}":1}`)
        .join('\n'),
    '2,000 columns',
  ],
  ['a far xlsx cell', () => xlsxOf('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), '2,000 columns'],
  ['endless rows', () => endless('id\n', 'a\n'), '5,000,000 nodes'],
  ['deep JSON', () => nested(33), '32 levels'],
  ['endless brackets', () => endless('{"x":', '['), '32 levels'],
  ['a gzip bomb', () => endless(gzipSync('id\n'), gzipSync(`${' '.repeat(2 ** 16)}\n`.repeat(256))), 'compressed file'],
  ['an xlsx bomb', () => xlsxStating(2 ** 30), 'compressed file'],
])('%s is refused by name', async (_, content, limit) => {
  const error = await readContent(content()).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(LimitError);
  expect(String(error)).toContain(limit);
});

test('a Parquet bomb is refused', async () => {
  await expect(readRows('test/fixtures/one-long-value-repeated.parquet')).rejects.toThrow('compressed file');
});

test('a workbook cannot unpack to more than it states', async () => {
  await expect(readContent(xlsxStating(100))).rejects.toThrow('too many bytes');
});

test('a file of lists may have more rows than a group has nodes', async () => {
  const bytes = Buffer.from(`rank\n${'1\n'.repeat(LIMITS.nodesPerGroup + 1)}`);
  expect((await readTable({ name: 'lists', bytes }, { holdsLists: true })).size).toBe(LIMITS.nodesPerGroup + 1);
});

test('input at the limits is read', async () => {
  expect((await readContent(names(LIMITS.columns).join())).table.columns.size).toBe(LIMITS.columns);
  expect((await readContent(nested(LIMITS.jsonDepth))).table.size).toBe(1);
  expect((await readContent(`x\n${'x'.repeat(LIMITS.nodeBytes)}`)).table.size).toBe(1);
});
