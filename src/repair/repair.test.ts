import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bruteForce } from '../../test/support/brute-force.js';
import {
  FIELDS,
  inventRow,
  inventRows,
  models,
  rowOptions,
  seeded,
  withSides,
} from '../../test/support/invented-rows.js';
import { cellsOf, rowsOf, snapshotOf } from '../../test/support/snapshots.js';
import { atOnce } from '../core/long-work/steps.js';
import { bruteForceLists } from '../scoring/brute-force.js';
import { listDepth, planRepair, repairIsCheaper } from './repair.js';

/** Lists kept in memory as a store keeps them, and brought up to date by repair alone. */
class KeptLists {
  snapshot;
  lists = { left: new Map(), right: new Map() };
  searched = 0;

  constructor(group) {
    this.snapshot = snapshotOf(group);
    for (const side of this.snapshot.sides) this.search(side, this.snapshot.nodes[side].liveRows());
  }

  keep({ side, owners, offsets, partners, scores, floors }) {
    owners.forEach((owner, i) => {
      const part = (array) => [...array.subarray(offsets[i], offsets[i + 1])];
      this.lists[side].set(owner, { partners: part(partners), scores: part(scores), floor: floors[i] });
    });
  }

  search(side, owners) {
    this.searched += owners.length;
    this.keep(bruteForceLists(this.snapshot, side, owners, listDepth(this.snapshot.model.topK)));
  }

  chunk(side, owners) {
    const lists = [...owners].map((owner) => this.lists[side].get(owner));
    let end = 0;
    return {
      side,
      owners,
      offsets: Int32Array.from([0, ...lists.map((list) => (end += list.partners.length))]),
      partners: Int32Array.from(lists.flatMap((list) => list.partners)),
      scores: Int32Array.from(lists.flatMap((list) => list.scores)),
      floors: Float64Array.from(lists, (list) => list.floor),
    };
  }

  async apply(changes, exclusions = []) {
    const { snapshot } = this;
    const floorsOf = (side) =>
      Float64Array.from(snapshot.nodes[side].ids, (_, row) => this.lists[side].get(row)?.floor ?? 0);
    const repair = await planRepair(snapshot, changes, { left: floorsOf('left'), right: floorsOf('right') });
    atOnce(snapshot.setExclusions(exclusions));
    for (const side of snapshot.sides) {
      for (const row of repair.deleted[side]) this.lists[side].delete(row);
      const { lists, exhausted } = repair.mend(this.chunk(side, repair.toMend[side]), listDepth(snapshot.model.topK));
      this.keep(lists);
      this.search(side, Int32Array.from([...repair.toSearch[side], ...exhausted]));
    }
    return repair;
  }

  rows(side) {
    return rowsOf(this.snapshot, this.chunk(side, Int32Array.from(this.lists[side].keys()).sort()));
  }
}

const byOwner = (rows) => rows.toSorted((a, b) => (a[0] < b[0] ? -1 : a[0] > b[0] ? 1 : a[3] - b[3]));
const RUNS = Number(process.env.MATCHLOOM_TEST_RUNS ?? 1);

test('repaired lists equal brute force after every batch of edits', async () => {
  const withoutLongText = models.filter((model) => model.fields.every((field) => field.against !== 'about'));
  await fc.assert(
    fc.asyncProperty(withoutLongText, rowOptions, fc.boolean(), fc.nat(), async (drawn, options, bipartite, seed) => {
      const model = withSides(drawn, bipartite);
      const random = seeded(seed);
      const anyId = () => `n${Math.floor(random() * 45)}`;
      const fittedOn = {
        left: inventRows(seed, 35, options),
        right: bipartite ? inventRows(seed + 1, 30, options) : undefined,
      };
      const kept = new KeptLists({ ...fittedOn, model });
      const rows = { left: new Map(), right: new Map() };
      for (const side of kept.snapshot.sides) for (const row of fittedOn[side]) rows[side].set(row.id, row);
      let exclusions = [];

      for (let batch = 0; batch < 5; batch++) {
        // Both a few edits, which are scored outright, and enough for the kernel.
        const edits = batch % 2 ? [20, 150][batch >> 1] : 2;
        const nodes = kept.snapshot.sides.flatMap((side) =>
          [...new Set(Array.from({ length: edits }, anyId))].map((id) => {
            const row = random() < 0.3 ? undefined : inventRow(random, id, options);
            if (row) rows[side].set(id, row);
            else rows[side].delete(id);
            return { side, id, cells: row && cellsOf(row) };
          }),
        );
        const allowed = exclusions.filter(() => random() < 0.3);
        const excluded = ['both', 'reference', 'matched'].map((hiddenFrom) => [anyId(), anyId(), hiddenFrom]);
        exclusions = [...exclusions.filter((pair) => !allowed.includes(pair)), ...excluded];
        await kept.apply({ nodes, exclusions: [...excluded, ...allowed] }, exclusions);

        const now = { left: [...rows.left.values()], right: bipartite ? [...rows.right.values()] : undefined };
        for (const side of kept.snapshot.sides) {
          expect(byOwner(kept.rows(side))).toEqual(byOwner(bruteForce({ ...now, model, exclusions, fittedOn }, side)));
        }
      }
    }),
    { seed: RUNS, numRuns: 60 * RUNS, endOnFailure: true },
  );
});

test.each([
  ['scored', [FIELDS[0], FIELDS[3], FIELDS[7]]],
  ['flat', []],
])('a change in a %s group touches about 2K lists, and searches only its own', async (_, fields) => {
  const kept = new KeptLists({ left: inventRows(1, 1500, { variety: 30 }), model: { fields, topK: 5 } });
  const cells = cellsOf(inventRow(seeded(2), 'n7', { variety: 30, blanks: 0 }));
  kept.searched = 0;
  const repair = await kept.apply({ nodes: [{ side: 'left', id: 'n7', cells }] });
  expect(kept.searched).toBe(1);
  expect(repair.toMend.left.length).toBeGreaterThan(0);
  expect(repair.toMend.left.length).toBeLessThan(75);
});

test('as the day changes, only the nodes whose derived values moved are searched, and the lists equal a rebuild', async () => {
  const left = inventRows(1, 400, { variety: 3000 });
  const model = (today) => ({
    derive: { years: { yearsSince: 'day' } },
    today,
    fields: [{ column: 'years', compare: 'number', scale: 5 }, FIELDS[3]],
    rules: [{ rule: 'between', column: 'years', min: 'least', max: 'most' }],
    topK: 3,
  });
  const kept = new KeptLists({ left, model: model('2060-01-01') });
  for (const today of ['2060-01-09', '2060-01-20', '2060-01-02']) {
    const before = kept.rows('left');
    kept.searched = 0;
    await kept.apply({ nodes: [], today });
    expect(kept.rows('left')).toEqual(new KeptLists({ left, model: model(today) }).rows('left'));
    expect(kept.rows('left')).not.toEqual(before);
    expect(kept.searched).toBeLessThan(40);
  }
});

test('a change to under 1% of the nodes is always repaired', () => {
  for (const nodes of [101, 5000, 5_000_000]) expect(repairIsCheaper(Math.floor(nodes / 100), nodes)).toBe(true);
  expect(repairIsCheaper(2500, 5000)).toBe(false);
});
