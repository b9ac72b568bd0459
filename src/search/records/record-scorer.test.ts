import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { FIELDS, inventRows, models, rowOptions, withSides } from '../../../test/support/invented-rows.js';
import { snapshotOf } from '../../../test/support/snapshots.js';
import { atOnce } from '../../core/long-work/steps.js';
import { Scorer } from '../../scoring/scorer.js';
import { findTwins } from '../twins.js';
import { planRecords } from './record-plan.js';
import { RecordScorer } from './record-scorer.js';

/** Returns how many of the pairs the kernel left to the reference. */
function expectReferenceScores(snapshot, owners: number): number {
  const view = snapshot.view('left');
  const scorer = new RecordScorer(view, atOnce(findTwins(snapshot, snapshot.partnerSide('left'))), 0);
  const [reference, partners] = [new Scorer(view), view.livePartners];
  const asked = vi.spyOn(scorer['reference'], 'score');
  for (let owner = 0; owner < owners; owner++) {
    // Batches of odd and even length.
    const count = partners.length - (owner & 1);
    scorer.score(owner, partners, count);
    reference.score(owner, partners, count);
    expect(scorer.scores.subarray(0, count).join()).toBe(reference.scores.subarray(0, count).join());
  }
  return asked.mock.calls.reduce((sum, [, , count]) => sum + count, 0);
}

test('gives the scores of the reference, and seldom has to ask it', () => {
  let [asked, pairs, terms] = [0, 0, 0];
  fc.assert(
    fc.property(models, rowOptions, fc.boolean(), fc.nat(), (model, options, bipartite, seed) => {
      const right = bipartite ? inventRows(seed + 1, 90, options) : undefined;
      const snapshot = snapshotOf({ left: inventRows(seed, 90, options), right, model: withSides(model, bipartite) });
      asked += expectReferenceScores(snapshot, 20);
      pairs += 20 * 90;
      terms += planRecords(snapshot.view('left')).terms.length;
    }),
    { seed: 1, numRuns: 60 },
  );
  expect(terms).toBeGreaterThan(60);
  expect(asked / pairs).toBeLessThan(0.01);
});

test.each(FIELDS.map((field) => [JSON.stringify(field), field]))('scores %s, with and without ifBlank', (_, field) => {
  const left = inventRows(1, 80, { variety: 30, longest: 40 });
  const fields = [field, { ...field, weight: 3, ifBlank: 0.3 }];
  expect(expectReferenceScores(snapshotOf({ left, model: { fields } }), 30)).toBeLessThan(200);
});

test('asks the reference where a sum lies on a half, which the order of adding could tip', () => {
  const left = Array.from({ length: 200 }, (_, row) => ({ id: `n${row}`, a: `${row}`, b: `${row % 3}` }));
  const fields = [
    { column: 'b', compare: 'category', weight: 0.1 },
    { column: 'a', compare: 'number', scale: 1e6, weight: 0.1 },
  ];
  expect(expectReferenceScores(snapshotOf({ left, model: { fields } }), 50)).toBeGreaterThan(4000);
});

test('reads lists that are longer than their room, and numbers whose difference overflows', () => {
  const items = (row) => Array.from({ length: row % 20 ? 3 : 70 + row }, (_, i) => `t${(i * 7 + row) % 500}`).join('|');
  const left = Array.from({ length: 100 }, (_, row) => ({ id: `n${row}`, a: items(row), b: `${(row % 3) - 1}e308` }));
  const fields = [
    { column: 'a', compare: 'list' },
    { column: 'b', compare: 'number', scale: 5 },
  ];
  const oneWay = [{ ...fields[1], prefer: 'atLeast' }];
  expect(expectReferenceScores(snapshotOf({ left, model: { fields } }), 41)).toBeLessThan(41);
  expect(expectReferenceScores(snapshotOf({ left, right: left, model: { fields: oneWay } }), 41)).toBeLessThan(2000);
});
