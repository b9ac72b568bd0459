import { buffer } from 'node:stream/consumers';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { cellText } from '../../src/core/cell.js';
import { exportMatches, type FileOptions, match, type Model, open } from '../../src/index.js';
import { startServer } from '../http/test-server.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { readContent } from '../support/tables.js';

const left = [
  { id: '007', Name: 'Ada Reed', Email: 'ada@example.org', learn: 'SQL, Go, Maps', city: 'Oslo', age: 30, rank: 'x' },
  { id: 'b', Name: '=1+1', Email: 'bo@example.org', learn: 'Maps', city: 'Lima', age: 60, rank: '' },
];
const right = [
  { id: 'm', Name: 'Mo Lund', teach: 'go, sql', city: 'oslo', age: 32, desk: 4 },
  { id: 'n', Name: 'Ny <Park> _x0041_ \u0001', teach: 'Maps', city: 'Bern', age: 45, desk: 5 },
];
const model: Model = {
  fields: [
    { column: 'learn', against: 'teach', compare: 'list', weight: 3 },
    { column: 'city', compare: 'category' },
    { column: 'age', compare: 'number', scale: 10 },
  ],
};

const fileOf = (options: FileOptions) => buffer(exportMatches({ left, right, model, threads: 1, ...options }));
const cellsOf = async (file: Buffer) => (await readContent(file)).rows.map((row) => row.map(cellText));

test('a wanted column is there for each side that has it', async () => {
  expect(String(await fileOf({ with: ['name', 'desk', 'id', 'rank'] })).split('\n')).toEqual([
    'reference_id,matched_reference_id,compatibility_score,rank,name,matched_name,matched_desk,id,matched_id,rank (2)',
    '007,m,0.76,1,Ada Reed,Mo Lund,4,007,m,x',
    '007,n,0.2,2,Ada Reed,Ny <Park> _x0041_ \u0001,5,007,n,x',
    "b,n,0.6,1,'=1+1,Ny <Park> _x0041_ \u0001,5,b,n,",
    '',
  ]);
  const lines = String(await fileOf({ format: 'jsonl', with: ['desk', 'Name'] }))
    .trim()
    .split('\n');
  expect(JSON.parse(lines[2])).toMatchObject({ compatibility_score: 0.6, matched_desk: 5, Name: '=1+1' });
  const [list] = await match({ left, right, model, with: ['Email', 'desk'] });
  expect([list.values, list.matches[0].values]).toEqual([{ Email: 'ada@example.org' }, { desk: '4' }]);
  await expect(fileOf({ with: ['dusk'] })).rejects.toMatchObject({ code: 'no-such-column' });
});

test('a workbook has names beside the ids, and what each pair has in common', async () => {
  const file = await fileOf({ format: 'xlsx', with: ['desk'] });
  const rows = await cellsOf(file);
  expect(rows[0].join()).toBe(
    'reference_id,Name,Email,matched_reference_id,matched_Name,matched_desk,compatibility_score,rank,in_common',
  );
  expect(rows.slice(1)).toEqual([
    [
      '007',
      'Ada Reed',
      'ada@example.org',
      'm',
      'Mo Lund',
      '4',
      '0.76',
      '1',
      'learn: SQL, Go · city: Oslo · age: 30 and 32',
    ],
    ['007', 'Ada Reed', 'ada@example.org', 'n', right[1].Name, '5', '0.2', '2', 'learn: Maps'],
    ['b', '=1+1', 'bo@example.org', 'n', right[1].Name, '5', '0.6', '1', 'learn: Maps'],
  ]);
  const sheet = strFromU8(unzipSync(file)['xl/worksheets/sheet1.xml']);
  expect(sheet).toContain('state="frozen"');
  expect(sheet).not.toMatch(/<f[ >]/);
});

test('more rows than a sheet holds are refused before any byte', async () => {
  const many = Array.from({ length: 1100 }, (_, id) => ({ id }));
  const pieces = exportMatches({ left: many, model: { fields: [], topK: 1000 }, format: 'xlsx', threads: 1 });
  await expect(pieces[Symbol.asyncIterator]().next()).rejects.toMatchObject({ code: 'too-many-sheet-rows' });
});

describeOnBothDatabases('a stored group', (databases) => {
  test('gives the same files, in the library and over HTTP', async () => {
    const loom = await open(await databases.create());
    const server = await startServer(loom);
    onTestFinished(() => server.close().then(() => loom.close()));
    const group = loom.group('g');
    await group.import({ left, right, model });
    await group.cycle();

    for (const format of ['csv', 'jsonl', 'xlsx'] as const) {
      const options = { format, with: ['Name', 'desk', 'id'] };
      const file = await fileOf(options);
      expect(await cellsOf(await buffer(group.exportFile(options)))).toEqual(await cellsOf(file));
      const url = `/v1/domains/default/groups/g/export?format=${format}&with=Name&with=desk&with=id`;
      expect(await server.send('GET', url)).toMatchObject({ status: 200, text: String(file) });
    }
    const shortened = await server.send('GET', '/v1/domains/default/groups/g/export?side=right&limit=1');
    expect(shortened.text.split('\n').slice(1)).toEqual(['m,007,0.76,1', 'n,b,0.6,1', '']);
    const refused = await server.send('GET', '/v1/domains/default/groups/g/export?with=dusk');
    expect(refused.json).toMatchObject({ status: 400, code: 'no-such-column' });
  });
});
