import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { scratchDirectories } from '../support/databases.js';
import { CommandLine } from './command-line.js';

const newFolder = scratchDirectories();
const FILES = {
  'l.csv': 'id,x,status\na,0,new\nb,1,new\nc,2,old\n',
  'r.csv': 'id,x,room\np,0,1\nq,5,0\n',
  'm.json': JSON.stringify({ fields: [{ column: 'x', compare: 'number', scale: 10 }], assign: { rightMax: 'room' } }),
  'pair.csv': 'c,p\n',
};
const CALL = 'assign l.csv r.csv --model m.json';

test('rows go to standard output, and the summary to standard error', async () => {
  const cli = new CommandLine(newFolder()).write(FILES);
  const { stdout, stderr } = await cli.run(`${CALL} --right-max 1 --keep pair.csv --with status`);
  expect(stdout.split('\n')).toEqual([
    'reference_id,matched_reference_id,compatibility_score,status,reason,status (2)',
    expect.stringMatching(/^a,,,unplaced,.*full.*,new$/),
    'b,q,0.6,assigned,,new',
    'c,p,0.8,kept,,old',
    '',
  ]);
  expect(stderr).toMatch(/Proven optimal[^]*--right-max 2 would/);
});

test('a wrong call names its remedy, and writes nothing', async () => {
  const cli = new CommandLine(newFolder()).write(FILES);
  expect(await cli.refusal(`${CALL} --right-max 1.5`)).toContain('whole number');
  expect(await cli.refusal(`${CALL} --keep pair.csv --exclude pair.csv -o out.csv`)).toContain('--override-rules');
  expect(readdirSync(cli.folder)).not.toContain('out.csv');
});

test('Ctrl-C stops a long assignment, and leaves no file', async () => {
  const rows = Array.from({ length: 30_000 }, (_, n) => `n${n},${(n * 7919) % 1009},${(n * 104_729) % 997}\n`);
  const cli = new CommandLine(newFolder()).write({ 'many.csv': `id,x,y\n${rows.join('')}` });
  const { child, ended } = cli.start('assign many.csv -o out.csv');
  // Inference speaks just before the search starts.
  await new Promise((resolve) => child.stderr.once('data', resolve));
  await setTimeout(1500);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({
    status: 130,
    stdout: '',
    stderr: expect.stringMatching(/Stopped by SIGINT\.\n$/),
  });
  expect(readdirSync(cli.folder)).toEqual(['many.csv']);
});
