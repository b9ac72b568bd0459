import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { InputError, type Matchloom, open } from '../../src/index.js';
import { describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { CommandLine, matchesIn } from './command-line.js';

interface Case {
  name: string;
  left: string[];
  right?: string[];
  exclude?: string[][];
  model: object;
  matches?: unknown[][];
  warning?: string[];
  error?: string[];
}

const CASES: Case[] = JSON.parse(readFileSync('test/fixtures/cases.json', 'utf8'));
const newFolder = scratchDirectories();

function setUp({ left, right, exclude = [], model }: Case) {
  return new CommandLine(newFolder()).write({
    'left.csv': left.join('\n'),
    'right.csv': right?.join('\n') ?? '',
    'pairs.csv': ['left,right', ...exclude.map((pair) => pair.join())].join('\n'),
    'model.json': JSON.stringify(model),
  });
}

function expectResult({ matches, warning = [] }: Case, rows: unknown[][], said: string) {
  const inOneOrder = (some: unknown[][]) => some.map((row) => JSON.stringify(row)).sort();
  expect(inOneOrder(rows)).toEqual(inOneOrder(matches!));
  for (const word of warning) expect(said).toContain(word);
}

function expectRefusal({ error }: Case, said: string) {
  for (const word of error!) expect(said).toContain(word);
}

describe('through match', () => {
  test.each(CASES)('$name', async (example) => {
    const cli = setUp(example);
    const call = `match left.csv${example.right ? ' right.csv' : ''} --model model.json --exclude pairs.csv`;
    if (example.error) return expectRefusal(example, await cli.refusal(call));
    const { status, stdout, stderr } = await cli.run(call);
    expect(status, stderr).toBe(0);
    expectResult(example, matchesIn(stdout), stderr);
  });
});

// In one process, which spares four for each case. stored.test.ts holds the commands to the library.
describeOnPostgres('through a stored group', (databases) => {
  let loom: Matchloom;
  beforeAll(async () => void (loom = await open(await databases.create())));
  afterAll(() => loom?.close());

  test.each(CASES)('$name', async (example) => {
    const { folder } = setUp(example);
    const group = loom.group(`case-${CASES.indexOf(example)}`);
    const importing = group.import({
      left: join(folder, 'left.csv'),
      right: example.right && join(folder, 'right.csv'),
      model: join(folder, 'model.json'),
    });
    if (example.error) {
      await expect(importing).rejects.toThrow(InputError);
      return expectRefusal(example, await importing.then(() => '', String));
    }
    await importing;
    await group.exclude(join(folder, 'pairs.csv'));
    const said: string[] = [];
    await group.cycle({ onNote: ({ message }) => said.push(message) });

    const rows: unknown[][] = [];
    for await (const { referenceId, matches } of group.export())
      rows.push(...matches.map((match) => [referenceId, match.referenceId, match.score]));
    expectResult(example, rows, said.join('\n'));
  });
});
