import { expect, test } from 'vitest';
import type { NamedBytes } from './api/input.js';
import { evaluate } from './evaluate.js';

const HEADER = 'reference_id,matched_reference_id,compatibility_score,rank';
const file = (...lines: string[]): NamedBytes => ({ name: 'matches.csv', bytes: Buffer.from(lines.join('\n')) });
const matches = file(HEADER, 'a,x,0.9,1', 'a,y,0.8,2', 'b,z,0.5,7', "'=c,'@w,0.5,1");

test('counts each true pair once, at the usual cuts and at the longest list', async () => {
  const truth = file('left,right', 'a,y', 'a,y', 'b,z', '=c,@w', 'd,x');
  const { pairs, recall } = await evaluate({ matches, truth });
  expect(pairs).toBe(4);
  expect(recall.map(({ k, recall }) => [k, recall])).toEqual([
    [1, 0.25],
    [5, 0.5],
    [7, 0.75],
    [10, 0.75],
    [20, 0.75],
  ]);
});

test('reads right lists when told, and warns when it should have been', async () => {
  const [truth, notes] = [[['x', 'a'] as const], [] as string[]];
  expect((await evaluate({ matches, truth, side: 'right' })).recall[0].recall).toBe(1);
  expect((await evaluate({ matches, truth, onNote: ({ code }) => notes.push(code) })).recall[0].recall).toBe(0);
  expect(notes).toEqual(['sides-swapped']);
});

test('no matches give no recall; files in the wrong order, a bad rank or no truth are refused', async () => {
  const truth = file('left,right', 'a,x');
  expect((await evaluate({ matches: file(HEADER), truth })).recall.at(-1)).toEqual({ k: 20, found: 0, recall: 0 });
  await expect(evaluate({ matches: truth, truth: matches })).rejects.toThrow(/reference_id/);
  await expect(evaluate({ matches: file(HEADER, 'a,x,1,first'), truth })).rejects.toThrow(/line 2.*first/);
  await expect(evaluate({ matches, truth: [] })).rejects.toThrow(/no true pairs/);
});

test.each([
  ['with no header', ['a,x', 'b,z']],
  ['with the right side first', ['one,other', 'x,a', 'z,b']],
  ['in other capitals', ['A,X', 'B,z']],
])('reads true pairs %s', async (_, lines) => {
  const { pairs, recall } = await evaluate({ matches, truth: file(...lines) });
  expect([pairs, recall.at(-1)?.recall]).toEqual([2, 1]);
});
