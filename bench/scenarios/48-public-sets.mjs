import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { evaluate, learn, link, match } from '../../dist/index.js';
import { Unavailable } from '../harness/postgres.mjs';
import { Dice } from '../workloads/dice.mjs';

export const about = '`link` and `learn` on the labelled sets in the folder of --sets';

const LEAST_F1 = {
  'abt-buy': 93.1,
  'amazon-google': 67.4,
  'dblp-acm': 98,
  'imdb-tmdb': 89.5,
  'fake-1000': 93,
  'historical-5k': 90,
  cora: 84,
};
const LEAST_GAIN = { 'amazon-google': 4 };
const MOST_LOSS = 0.5;
const LABELS = 100;
const DRAWS = 3;

const percent = (measure, share, target) => ({ measure, value: 100 * share, unit: '%', ...target });

export async function run({ sets }, findings) {
  if (!sets) throw new Unavailable('it needs --sets');
  for (const name of readdirSync(sets).filter((entry) => existsSync(join(sets, entry, 'truth.csv')))) {
    const [left, right, truthFile] = ['left', 'right', 'truth'].map((file) => join(sets, name, `${file}.csv`));
    const files = { left, right: existsSync(right) ? right : undefined };
    const truth = parse(readFileSync(truthFile), { from: 2 });
    const { precision, recall, f1 } = await evaluate({ links: await link(files), truth });
    findings.add(
      `${name}, \`link\``,
      percent('F1', f1, { atLeast: LEAST_F1[name] }),
      percent('precision', precision),
      percent('recall', recall),
    );
    findings.add(`${name}, \`learn\``, ...(await gains(name, files, truth)));
  }
}

/** What 100 random pairs add to the recall at 1 of the other pairs, in each side's lists: the mean of a few draws. */
async function gains(name, files, truth) {
  const sides = files.right ? ['left', 'right'] : ['left'];
  const listsUnder = async (options) => {
    const lists = [];
    for (const side of sides) lists.push(await match({ ...files, ...options, side, overrides: { topK: 1 } }));
    return lists;
  };
  const before = await listsUnder({ preset: 'linkage' });
  const sums = sides.map(() => 0);
  for (let draw = 1; draw <= DRAWS; draw++) {
    const dice = new Dice(draw);
    const shuffled = truth.map((pair) => ({ pair, place: dice.fraction() })).sort((a, b) => a.place - b.place);
    const [pairs, others] = [shuffled.slice(0, LABELS), shuffled.slice(LABELS)].map((some) =>
      some.map(({ pair }) => pair),
    );
    const { model, improved } = await learn({ ...files, preset: 'linkage', pairs });
    const after = improved ? await listsUnder({ model }) : before;
    for (const [at, side] of sides.entries()) {
      const recallOf = async (lists) => (await evaluate({ matches: lists[at], truth: others, side })).recall[0].recall;
      sums[at] += (await recallOf(after)) - (await recallOf(before));
    }
  }
  return sides.map((side, at) => ({
    measure: `gain in recall at 1, ${side} lists`,
    value: (100 * sums[at]) / DRAWS,
    unit: 'points',
    atLeast: LEAST_GAIN[name] ?? -MOST_LOSS,
  }));
}
