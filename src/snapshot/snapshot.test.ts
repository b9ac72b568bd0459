import { expect, test } from 'vitest';
import { FIELDS, inventRows, RULES } from '../../test/support/invented-rows.js';
import { cellsOf, rowsOf, snapshotOf } from '../../test/support/snapshots.js';
import { bruteForceLists } from '../scoring/brute-force.js';
import { termsOf } from '../search/bounds/terms.js';

const listsOf = (snapshot) => rowsOf(snapshot, bruteForceLists(snapshot, 'left', snapshot.nodes.left.liveRows(), 100));
const column = (name, cells) => cells.map((cell, row) => ({ id: `n${row}`, [name]: cell }));

test('a fit does not depend on the order of rows or columns', () => {
  const model = { fields: FIELDS.map((field) => ({ ...field, scale: undefined })), rules: RULES };
  const left = inventRows(1, 300, { variety: 40 });
  const turned = left.toReversed().map((row) => Object.fromEntries(Object.entries(row).toReversed()));
  expect(JSON.stringify(snapshotOf({ left: turned, model }).model)).toBe(
    JSON.stringify(snapshotOf({ left, model }).model),
  );
});

test('a scale comes from the middle values, and -1 for unknown is missing', () => {
  const left = column('pay', ['-1', '-1', '10', '11', '12', '13', '14', '15', '16', '9000000']);
  const snapshot = snapshotOf({ left, model: { fields: [{ column: 'pay', compare: 'number' }] } });
  expect(snapshot.model.fields[0].fitted).toMatchObject({ scale: 6, unknown: -1 });
  expect(listsOf(snapshot).filter(([id]) => id === 'n0')).toEqual([]);
});

test.each([0.29, 0.57, 0.58])('a score of %d is left out by that threshold, and let in by one just under', (score) => {
  const left = column('size', ['0', String(Math.round(100 - 100 * score))]);
  const listed = (threshold) =>
    listsOf(snapshotOf({ left, model: { threshold, fields: [{ column: 'size', compare: 'number', scale: 100 }] } }));
  expect(listed(score)).toEqual([]);
  expect(listed(score - 1e-7)).toHaveLength(2);
});

test('a key written after the fit in another letter case is the fitted column', () => {
  const snapshot = snapshotOf({
    left: column('City', ['Oslo']),
    model: { fields: [{ column: 'city', compare: 'category' }] },
  });
  snapshot.put('left', 'later', cellsOf({ CITY: 'oslo' }));
  expect(listsOf(snapshot)).toContainEqual(['n0', 'later', 1, 1]);
});

test('unreadable cells and blank spellings are reported, until their nodes change', () => {
  const left = column('age', ['31', 'old', 'old', 'NA', '']);
  const snapshot = snapshotOf({ left, model: { fields: [{ column: 'age', compare: 'number', scale: 5 }] } });
  expect(snapshot.cellReport()).toEqual({
    unreadable: [{ side: 'left', column: 'age', kind: 'number', count: 2, examples: ['old'] }],
    blanks: [{ side: 'left', column: 'age', spelling: 'NA', count: 1 }],
  });
  snapshot.put('left', 'n1', cellsOf({ age: '70' }));
  for (const id of ['n2', 'n3']) snapshot.delete('left', id);
  expect(snapshot.cellReport()).toEqual({ unreadable: [], blanks: [] });
});

test('a deleted node leaves no trace in the bounds of the others', () => {
  const left = inventRows(1, 30, { variety: 300, blanks: 0 });
  const model = { fields: [FIELDS[11]] };
  const [warm, cold] = [snapshotOf({ left, model }), snapshotOf({ left: left.slice(0, -1), model })];
  warm.delete('left', 'n29');
  const positions = (snapshot) => termsOf(snapshot.view('left'))[0].bound.axes.map((axis) => axis.mine(0));
  expect(positions(warm)).toEqual(positions(cold));
});
