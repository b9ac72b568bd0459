import { expect, test } from 'vitest';
import { customerFile, range, truePairs } from '../../bench/workloads/customer-files.mjs';
import { Dice } from '../../bench/workloads/dice.mjs';
import { evaluate, learn, match, type Model, type Note } from '../../src/index.js';

/** True partners lie close in `x`. `noise` says nothing. */
const dice = new Dice(1);
const sideOf = (prefix: string) =>
  range(0, 120).map((at) => ({ id: prefix + at, x: at + dice.fraction() / 2, noise: dice.between(0, 100) }));
const files = { left: sideOf('l'), right: sideOf('r'), threads: 1 };
const truth = range(0, 120).map((at) => [`l${at}`, `r${at}`] as const);
const weighed = (x: number, noise: number): Model => ({
  topK: 5,
  fields: [
    { column: 'x', compare: 'number', scale: 10, weight: x },
    { column: 'noise', compare: 'number', scale: 50, weight: noise },
  ],
});

test('weights that are fitted to some pairs find the others, whatever the order of rows and pairs', async () => {
  const pairs = truth.slice(0, 40);
  const learned = await learn({ ...files, model: weighed(1, 1), pairs });
  const recallUnder = async (model: Model) =>
    (await evaluate({ matches: await match({ ...files, model }), truth: truth.slice(40) })).recall[0].recall;
  expect(await recallUnder(weighed(1, 1))).toBeLessThan(0.4);
  expect(await recallUnder(learned.model)).toBeGreaterThan(0.9);
  expect(learned).toMatchObject({ improved: true, pairs: 40 });
  expect(learned.recall[0].after).toBeGreaterThan(learned.recall[0].before + 0.4);
  const turned = { left: files.left.toReversed(), pairs: pairs.toReversed() };
  expect(await learn({ ...files, ...turned, model: weighed(1, 1) })).toEqual(learned);
});

test('pairs that teach nothing leave the given weights', async () => {
  const pairs = range(0, 40).map((at) => [`l${at}`, `r${(53 * at + 7) % 120}`] as const);
  expect(await learn({ ...files, model: weighed(3, 1), pairs })).toMatchObject({
    improved: false,
    model: weighed(3, 1),
  });
});

test('unknown ids are told of, and too few pairs are refused with the number needed', async () => {
  const notes: Note[] = [];
  const pairs = [...truth.slice(0, 15), truth[0], ['l1', 'nobody'] as const];
  await expect(
    learn({ ...files, model: weighed(1, 1), pairs, onNote: (note) => notes.push(note) }),
  ).rejects.toMatchObject({
    code: 'too-few-pairs',
    message: expect.stringMatching(/at least 20 .* has 15/),
  });
  expect(notes).toContainEqual(
    expect.objectContaining({ code: 'pairs-left-out', message: expect.stringContaining('"nobody"') }),
  );
});

test('with no preset, pairs of one person choose linkage', async () => {
  const [left, right] = [1, 2].map((seed) => customerFile(range(0, 150), seed));
  const notes: Note[] = [];
  const pairs = truePairs(left, right).slice(0, 30).values();
  const { recall } = await learn({
    left: left.rows,
    right: right.rows,
    pairs,
    threads: 1,
    onNote: (note) => notes.push(note),
  });
  expect(notes.at(-1)).toMatchObject({ code: 'preset-chosen', message: expect.stringContaining('linkage') });
  expect(recall[0].after).toBeGreaterThan(0.9);
});
