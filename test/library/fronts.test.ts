// What the command line does on files, from a program.
import { expect, test } from 'vitest';
import { evaluate, inferModel, match, type Model, streamMatches } from '../../src/index.js';

const left = [
  { id: 'a', club: 'rowing', age: 30 },
  { id: 'b', club: 'rowing', age: 32 },
  { id: 'c', club: 'chess', age: 36 },
];
const model: Model = {
  fields: [
    { column: 'club', compare: 'category', weight: 3 },
    { column: 'age', compare: 'number', scale: 10 },
  ],
};

test('lists come one at a time, with shares if they are asked for, and the loop may be left', async () => {
  const seen = [];
  for await (const list of streamMatches({ left, model, explain: true })) if (seen.push(list) === 1) break;
  expect(seen).toMatchObject([
    {
      referenceId: 'a',
      matches: [{ score: 0.95, fields: [{ share: 0.75 }, { partnerValues: { age: '32' } }] }, { score: 0.1 }],
    },
  ]);
});

test('an inferred model gives the lists that no model gives, and takes an answer to an ambiguity', async () => {
  const inferred = await inferModel({ left });
  expect(inferred.reasons).toMatchObject([
    { column: 'age', used: true },
    { column: 'club', used: true },
  ]);
  expect(await match({ left, model: inferred.model })).toEqual(await match({ left }));

  const dated = left.map((row, n) => ({ ...row, born: `0${n + 1}/05/2001` }));
  await expect(inferModel({ left: dated })).rejects.toMatchObject({
    code: 'ambiguous-spelling',
    details: { key: 'order' },
  });
  expect((await inferModel({ left: dated, order: 'mdy' })).model.fields).toContainEqual(
    expect.objectContaining({ order: 'mdy' }),
  );
});

test('lists are evaluated from memory, and from a stream', async () => {
  const truth: [string, string][] = [
    ['a', 'b'],
    ['c', 'a'],
    ['b', 'nobody'],
  ];
  for (const matches of [await match({ left, model }), streamMatches({ left, model })]) {
    const { pairs, recall } = await evaluate({ matches, truth });
    expect([pairs, ...recall.slice(0, 2).map(({ k, found }) => [k, found])]).toEqual([3, [1, 1], [2, 2]]);
  }
});
