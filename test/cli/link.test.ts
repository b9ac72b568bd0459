// docs/linking.md runs the everyday calls.
import { expect, test } from 'vitest';
import { scratchDirectories } from '../support/databases.js';
import { CommandLine } from './command-line.js';

const newFolder = scratchDirectories();

test('the file may follow --previous, which needs both of its own', async () => {
  const cli = new CommandLine(newFolder()).write({
    'old.csv': 'id,name\n1,Tavi Orlund\n2,Mirel Quast\n',
    'names.csv': 'reference_id,cluster_id,status\n1,1,unique\n2,2,unique\n',
    'new.csv': 'id,name\n1,Mirel Quast\n',
  });
  const { stdout, stderr } = await cli.run('link --previous old.csv names.csv new.csv');
  expect(stdout).toBe('reference_id,cluster_id,status\n1,2,known\n');
  expect(stderr).toContain('Rows: 1 known.');
  expect(await cli.refusal('link new.csv --previous old.csv')).toContain('two files');
  expect(await cli.refusal('link new.csv --previous old.csv names.csv -o names.csv')).toContain('written over');
});

test('learn prints a model that match takes, and tells the recall on held-out pairs', async () => {
  const rows = Array.from({ length: 30 }, (_, at) => at);
  const cli = new CommandLine(newFolder()).write({
    'rows.csv': `id,x,noise\n${rows.map((at) => `a${at},${9 * at},${(at * 37) % 50}\nb${at},${9 * at + 1},${(at * 11) % 50}\n`).join('')}`,
    'pairs.csv': `one,other\n${rows.map((at) => `a${at},b${at}\n`).join('')}`,
  });
  const { stderr } = await cli.run('learn rows.csv --pairs pairs.csv -o model.json');
  expect(stderr).toMatch(/Fitted the weights to 30 pairs[^]*Recall at 1 +\d\d?\.\d% +100\.0%/);
  expect(await cli.output('match rows.csv --model model.json -k 1')).toContain('\na7,b7,');
});
