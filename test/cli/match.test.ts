import { once } from 'node:events';
import { existsSync, readdirSync, watch } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { scratchDirectories } from '../support/databases.js';
import { xlsxOf, xlsxRow } from '../support/tables.js';
import { CommandLine, matchesIn } from './command-line.js';

const newFolder = scratchDirectories();
const STOCK =
  'id,kind,price,added,tags\na,café,1200.5,2031-03-02,oak|elm\nb,café,1210.5,2031-03-14,oak\nc,thé,900,2031-03-30,ash|elm\n';
const MODEL = JSON.stringify({
  fields: [
    { column: 'kind', compare: 'category' },
    { column: 'price', compare: 'number', scale: 100 },
    { column: 'added', compare: 'date', scale: 24 },
    { column: 'tags', compare: 'list' },
  ],
});
const HEADER = 'reference_id,matched_reference_id,compatibility_score,rank';
const LISTS = `${HEADER}\na,b,0.725,1\na,c,0.083333,2\nb,a,0.725,1\nb,c,0.083333,2\n`;
const withStock = () => new CommandLine(newFolder()).write({ 'stock.csv': STOCK, 'model.json': MODEL });
/** Enough rows that their lists overfill any pipe. */
const MANY = `id,size\n${Array.from({ length: 5000 }, (_, i) => `n${i},${(i * 7919) % 1000}`).join('\n')}`;

test.each(
  Object.entries({
    'a clean file': STOCK,
    'a German export': Buffer.from(
      'Lager März;;;;\r\n\r\nID;Kind;Price;Added;Tags\r\na ;Café;1.200,50;02.03.2031;oak, elm\r\n\r\n b;café ;1.210,50;14.03.2031;oak\r\nc;thé;900,00;30.03.2031;ash, elm\r\n',
      'latin1',
    ),
    "Excel's Unicode text": Buffer.from(
      "\ufeffid\tkind\tprice\tadded\ttags\r\na\tcafé\t$1,200.50\t3/2/31\t['oak', 'elm']\r\nb\tcafé\t$1,210.50\t3/14/31\t['oak']\r\nc\tthé\t$900.00\t3/30/31\t['ash', 'elm']\r\n",
      'utf16le',
    ),
    'a sheet whose dates lost their format': STOCK.replace(/2031-03-(\d\d)/g, (_, day) => String(47_907 + Number(day))),
    'gzipped JSON Lines': gzipSync(
      '{"id":"a","kind":"café","price":1200.5,"added":"2031-03-02","tags":["oak","elm"]}\n' +
        '{"id":"b","kind":"café","price":1.2105e3,"added":"2031-03-14","tags":["oak"]}\n' +
        '{"id":"c","kind":"thé","price":900,"added":"2031-03-30","tags":["ash","elm"]}\n',
    ),
    'a workbook': xlsxOf(
      `Stock of March\n${STOCK}`
        .split('\n')
        .map((line) => xlsxRow(...line.split(',')))
        .join(''),
    ),
  }),
)('%s on standard input gives the same lists', async (_, content) => {
  expect((await withStock().output('match - --model model.json', content)).slice(0, LISTS.length)).toBe(LISTS);
});

test('the result goes to a file, and the summary to standard error', async () => {
  const cli = withStock();
  const { stdout, stderr } = await cli.run(
    'match stock.csv --model model.json -k 1 --threshold 0.1 --explain -o out.jsonl',
  );
  expect(stdout).toBe('');
  expect(JSON.parse(cli.read('out.jsonl').split('\n')[0])).toEqual({
    reference_id: 'a',
    matched_reference_id: 'b',
    compatibility_score: 0.725,
    rank: 1,
    kind_similarity: 1,
    price_similarity: 0.9,
    added_similarity: 0.5,
    tags_similarity: 0.5,
  });
  expect(stderr).toMatch(/2 matches in 3 lists.*With no match +1 node: c.*In nobody's list +1 node: c/s);
});

test('the printed model gives the lists that inference does', async () => {
  const cli = withStock();
  await cli.output('model stock.csv -o inferred.json');
  expect(await cli.output('match stock.csv --model inferred.json')).toBe(await cli.output('match stock.csv'));
});

test('the printed model asks how an ambiguous column is written, and works once answered', async () => {
  const cli = new CommandLine(newFolder()).write({
    'days.csv': 'id,day,pay\na,1/2/2031,-1\nb,3/2/2031,5\nc,9/2/2031,7',
  });
  expect(await cli.refusal('match days.csv')).toMatch(/ambiguous.*matchloom model/s);
  const { status, stdout, stderr } = await cli.run('model days.csv');
  expect(status, stderr).toBe(0);
  expect(stderr).toMatch(/warning: .*"1\/2\/2031".*"pay": -1 .* counts as blank/s);
  expect(JSON.parse(stdout).fields[0]).toEqual({ column: 'day', compare: 'date', order: 'dmy or mdy?' });

  cli.write({ 'open.json': stdout, 'answered.json': stdout.replace('dmy or mdy?', 'dmy') });
  expect(await cli.refusal('match days.csv --model open.json')).toContain('order must be "dmy" or "mdy"');
  expect(matchesIn(await cli.output('match days.csv --model answered.json'))[0]).toEqual(['a', 'b', 0.4375]);
});

test('evaluate reads guarded ids back, and notices the wrong side', async () => {
  const cli = new CommandLine(newFolder()).write({
    'left.csv': 'id,name\n=a,walnut desk\n@b,brass lamp',
    'right.csv': 'id,title\n-x,desk of walnut\n+y,lamp in brass',
    'truth.csv': 'left,right\n=a,-x\n@b,+y',
  });
  const lists = await cli.output('match left.csv right.csv --preset linkage --side right');
  expect(matchesIn(lists)[0].slice(0, 2)).toEqual(["'-x", "'=a"]);
  expect(await cli.output('evaluate - truth.csv --side right', lists)).toMatch(/Recall at 1 +100.0% +2 of 2 pairs/);
  // The ids tell whose lists these are.
  expect(await cli.output('evaluate - truth.csv', lists)).toMatch(/Recall at 1 +100.0% +2 of 2 pairs/);
});

test('a right file with only a header gives no matches and a warning', async () => {
  const { status, stdout, stderr } = await withStock().run('match stock.csv -', 'id,kind\n');
  expect([status, stdout]).toEqual([0, `${HEADER}\n`]);
  expect(stderr).toContain('warning:');
});

test('match loads no database', async () => {
  const cli = withStock().write({
    'hooks.mjs':
      'export function resolve(name, context, next) { if (/^(pg|lmdb|bullmq|fastify|@electric-sql)/.test(name)) throw new Error(name); return next(name, context); }',
    'register.mjs': "import { register } from 'node:module'; register('./hooks.mjs', import.meta.url);",
  });
  const { status, stderr } = await cli.start('match stock.csv', ['--import', './register.mjs']).ended;
  expect(status, stderr).toBe(0);
  expect(existsSync(join(cli.folder, '.matchloom'))).toBe(false);
});

describe('bad input is refused with its cause, and the old output stays', () => {
  test.each([
    ['match absent.csv', '', /absent\.csv: there is no such file/],
    ['match bad', '', /bad .*(empty|no rows)/],
    ['match bad', 'id,x\na,1\nb,2,3', /line 3 has 3 cells/],
    ['match bad', 'id,x\na,1\n,2', /line 3/],
    ['match bad', 'id,x\n\x1b[2J,1\n\x1b[2J,2', /\\u001b\[2J/],
    ['match stock.csv --model bad', '{"topk": 3', /bad.*JSON/],
    ['match stock.csv --model bad', '{"treshold": 0.3}', /treshold.*threshold/s],
    ['match stock.csv --model bad', '{"fields": [{"column": "prise", "compare": "number"}]}', /prise.*price/s],
    ['match bad --model model.json --strict', STOCK.replace('900', 'ask'), /price.*ask/s],
    ['match stock.csv -k 1001', '', /from 1 to 1000/],
    ['match stock.csv --treshold 1', '', /Did you mean --threshold/],
    ['match - -', '', /only once/],
    ['match out.csv', '', /out\.csv is an input/],
  ])('%s %#', async (call, bad, message) => {
    const cli = withStock().write({ bad, 'out.csv': 'old' });
    expect(await cli.refusal(`${call} -o out.csv`)).toMatch(message);
    expect(cli.read('out.csv')).toBe('old');
    expect(readdirSync(cli.folder).sort()).toEqual(['bad', 'model.json', 'out.csv', 'stock.csv']);
  });
});

test('a closed pipe ends the run quietly', async () => {
  const { child, ended } = new CommandLine(newFolder()).write({ 'many.csv': MANY }).start('match many.csv --quiet');
  await once(child.stdout, 'data');
  child.stdout.destroy();
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});

test('Ctrl-C leaves no file behind', async () => {
  const cli = new CommandLine(newFolder());
  const watcher = watch(cli.folder);
  const { child, ended } = cli.start('match - -o out.csv');
  await once(watcher, 'change');
  watcher.close();
  child.kill('SIGINT');
  expect(await ended).toEqual({ status: 130, stdout: '', stderr: 'Stopped by SIGINT.\n' });
  expect(readdirSync(cli.folder)).toEqual([]);
});

test('Ctrl-C stops a run whose reader has stalled', async () => {
  const { child, ended } = new CommandLine(newFolder()).write({ 'many.csv': MANY }).start('match many.csv');
  await once(child.stdout, 'data');
  child.stdout.pause();
  child.kill('SIGINT');
  await once(child, 'exit');
  child.stdout.resume();
  expect((await ended).status).toBe(130);
});
