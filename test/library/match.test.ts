import { expect, test } from 'vitest';
import { InputError, match, type MatchOptions, type Progress } from '../../src/index.js';
import { inferModel } from '../../src/library/infer-model.js';
import { startMatch } from '../../src/library/start-match.js';
import { all, crowd, csv, idsOf, MEMBERS, MODEL, noteTaker } from './invented.js';

test('gives every row its list, in the order of the rows', async () => {
  const lists = await match({ left: MEMBERS, model: MODEL });
  expect(idsOf(lists)).toEqual(['a', 'b', 'c', 'd', 'e']);
  expect(lists[0].matches).toEqual([
    { referenceId: 'b', score: 0.95, rank: 1 },
    { referenceId: 'c', score: 0.85, rank: 2 },
    { referenceId: 'd', score: 0.225, rank: 3 },
  ]);
  expect(lists[4].matches).toEqual([]);
});

test('gives the lists of the side that is asked for', async () => {
  const lists = await match({ left: MEMBERS, right: csv('id,club,age', 'a,chess,31'), model: MODEL, side: 'right' });
  expect(idsOf(lists)).toEqual(['a']);
  expect(lists[0].matches[0]).toEqual({ referenceId: 'd', score: 1, rank: 1 });
});

test('overrides win over the model, and exclusions apply before the cut', async () => {
  const notes = noteTaker();
  const [list] = await match({
    left: MEMBERS,
    model: { ...MODEL, topK: 3 },
    overrides: { topK: 1, threshold: undefined },
    exclusions: [
      ['b', 'a'],
      ['a', 'nobody'],
    ],
    ...notes,
  });
  expect(idsOf(list.matches)).toEqual(['c']);
  expect(notes.text()).toMatch(/1 of 2 exclusions.*nobody/);
});

test('the inferred model, given back, scores as no model does', async () => {
  const left = crowd(60);
  const { model, reasons } = await inferModel({ left });
  expect(reasons.filter(({ used }) => used).map(({ column }) => column)).toEqual(['age', 'club']);
  expect(await match({ left, model })).toEqual(await match({ left }));
});

test('reports unreadable cells and blank spellings; strict refuses the first', async () => {
  const left = csv('id,club,age', 'a,NA,30', 'b,chess,thirty', 'c,chess,31');
  const notes = noteTaker();
  await match({ left, model: MODEL, ...notes });
  expect(notes.text()).toMatch(/"club": "NA" counts as blank in 1 cell/i);
  expect(notes.text()).toMatch(/"age".*"thirty"/);
  await expect(match({ left, model: MODEL, strict: true })).rejects.toThrow(/"age".*"thirty"/);
});

test('reports progress to the end, and stops when asked', async () => {
  const seen: Progress[] = [];
  await match({ left: MEMBERS, onProgress: (progress) => seen.push(progress) });
  expect(seen.at(-1)).toEqual({ stage: 'search', done: 5, total: 5 });

  const stop = new AbortController();
  const onProgress = ({ stage }: Progress): void => {
    if (stage === 'search') stop.abort(new Error('enough'));
  };
  await expect(match({ left: crowd(500), signal: stop.signal, onProgress })).rejects.toThrow('enough');
});

test('a run gives the similarities behind its scores, and sums itself up', async () => {
  const run = await startMatch({ left: MEMBERS, model: { ...MODEL, topK: 1 } });
  const [chunk] = await all(run.chunks);
  const [club, age] = run.similarities.valuesOf(chunk);
  expect(run.similarities.names).toEqual(['club_similarity', 'age_similarity']);
  chunk.scores.forEach((score, entry) => expect((3 * club[entry] + age[entry]) / 4).toBeCloseTo(score / 1e6, 6));
  expect(run.summary()).toMatchObject({ lists: 5, matches: 4, unmatched: { count: 1, examples: ['e'] } });
  await run.close();
});

test('warns that a preset does nothing beside fields', async () => {
  const { onNote, text } = noteTaker();
  await match({ left: MEMBERS, model: MODEL, preset: 'linkage', onNote });
  expect(text()).toMatch(/preset linkage has no effect/);
});

test.each<[string, object, RegExp]>([
  ['no left', { left: undefined }, /nothing to match/],
  ['no rows', { left: [] }, /empty/],
  ['left that is no table', { left: 7 }, /neither an array nor a file/],
  ['a missing file', { left: 'no-such.csv' }, /no-such\.csv/],
  ['a missing model', { model: 'no-such.json' }, /no-such\.json.*no such file/],
  ['a model that is not JSON', { model: 'LICENSE' }, /not valid JSON/],
  ['an unknown key', { model: { topk: 3 } }, /topK/],
  ['an unknown column', { model: { fields: [{ column: 'clubs', compare: 'category' }] } }, /clubs/],
  ['a bad override', { overrides: { topK: 0 } }, /topK/],
  ['an unknown preset', { preset: 'link' }, /linkage/],
  ['the right side of one table', { side: 'right' }, /no right side/],
  ['a symmetric model on two tables', { right: MEMBERS, model: { matchType: 'symmetric' } }, /symmetric/],
  ['a bipartite model on one', { model: { matchType: 'bipartite' } }, /one side/],
  ['half a pair', { exclusions: [['a']] }, /Pair 1/],
  ['no threads', { threads: 0 }, /threads/],
])('refuses %s', async (_, options, message) => {
  const run = match({ left: MEMBERS, ...options } as MatchOptions);
  await expect(run).rejects.toThrow(InputError);
  await expect(run).rejects.toThrow(message);
});
