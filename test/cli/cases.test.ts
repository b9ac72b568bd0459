import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { describeOnPostgres, type Place, scratchDirectories } from '../support/databases.js';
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

function setUp({ left, right, exclude = [], model }: Case, place?: Place) {
  const cli = new CommandLine(newFolder(), place).write({
    'left.csv': left.join('\n'),
    'right.csv': right?.join('\n') ?? '',
    'pairs.csv': ['left,right', ...exclude.map((pair) => pair.join())].join('\n'),
    'model.json': JSON.stringify(model),
  });
  return { cli, inputs: `left.csv${right ? ' right.csv' : ''} --model model.json` };
}

function expectResult({ matches, warning = [] }: Case, csv: string, said: string) {
  const inOneOrder = (rows: unknown[][]) => rows.map((row) => JSON.stringify(row)).sort();
  expect(inOneOrder(matchesIn(csv))).toEqual(inOneOrder(matches!));
  for (const word of warning) expect(said).toContain(word);
}

async function expectRefusal({ error }: Case, refusal: Promise<string>) {
  for (const word of error!) expect(await refusal).toContain(word);
}

describe('through match', () => {
  test.each(CASES)('$name', async (example) => {
    const { cli, inputs } = setUp(example);
    const call = `match ${inputs} --exclude pairs.csv`;
    if (example.error) return expectRefusal(example, cli.refusal(call));
    const { status, stdout, stderr } = await cli.run(call);
    expect(status, stderr).toBe(0);
    expectResult(example, stdout, stderr);
  });
});

// Each process takes seconds to open the embedded database, so stored.test.ts runs fewer calls on that.
describeOnPostgres('through a stored group', (databases) => {
  let place: Place;
  let saidByCycles: string;
  const groupOf = (example: Case) => `case-${CASES.indexOf(example)}`;

  beforeAll(async () => {
    place = await databases.create();
    for (const example of CASES.filter(({ error }) => !error)) {
      const { cli, inputs } = setUp(example, place);
      await cli.output(`import ${groupOf(example)} ${inputs}`);
      if (example.exclude) await cli.output(`exclude ${groupOf(example)} pairs.csv`);
    }
    const { status, stderr } = await new CommandLine(newFolder(), place).run('cycle');
    expect(status, stderr).toBe(0);
    saidByCycles = stderr;
  });

  test.each(CASES)('$name', async (example) => {
    const { cli, inputs } = setUp(example, place);
    if (example.error) return expectRefusal(example, cli.refusal(`import ${groupOf(example)} ${inputs}`));
    expectResult(example, await cli.output(`export ${groupOf(example)}`), saidByCycles);
  });
});
