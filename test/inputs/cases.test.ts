// Small tables as people type them, each with its right result. All values are invented.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Model } from '../../src/index.js';
import { describeBothWays } from './ways.js';

interface Case {
  name: string;
  left: string[];
  right?: string[];
  exclude?: string[][];
  model: Model;
  matches: unknown[][];
  warning?: string[];
}

const CASES: Case[] = JSON.parse(readFileSync('test/fixtures/inputs/cases.json', 'utf8'));

const file = (name: string, lines: string[]) => ({ name, bytes: Buffer.from(lines.join('\n')) });
const inOneOrder = (rows: unknown[][]) => rows.map((row) => JSON.stringify(row)).sort();

describeBothWays((run) => {
  test.each(CASES)('$name', async ({ left, right, exclude, model, matches, warning = [] }) => {
    const { rows, notes } = await run({
      left: file('left.csv', left),
      right: right && file('right.csv', right),
      exclusions: exclude && file('pairs.csv', ['left,right', ...exclude.map((pair) => pair.join())]),
      model,
    });
    expect(inOneOrder(rows)).toEqual(inOneOrder(matches));
    for (const word of warning) expect(notes.map(({ message }) => message).join('\n')).toContain(word);
  });
});
