// What every comparator must keep. A new one needs only a field in test/support/invented-rows.ts to be held to it.
import { describe, expect, test } from 'vitest';
import { bruteForce } from '../../test/support/brute-force.js';
import { FIELDS, inventRows } from '../../test/support/invented-rows.js';
import { probed } from '../../test/support/search-probe.js';
import { rowsOf, snapshotOf } from '../../test/support/snapshots.js';
import { fieldSimilarities } from '../scoring/explain.js';
import { Scorer } from '../scoring/scorer.js';
import { LAYOUT } from '../search/bounds/kernel.js';
import { levelOf, Program } from '../search/bounds/program.js';
import { Queries } from '../search/bounds/queries.js';
import { QueryWriter } from '../search/bounds/query-writer.js';
import { EveryTile } from '../search/exact/every-tile.js';
import { openSearch } from '../search/search.js';
import { COMPARATORS } from './registry.js';

const SHAPES = [
  { variety: 4, longest: 3 },
  { variety: 3000, longest: 40 },
];

test('every comparator is held to the contract', () => {
  expect(new Set(FIELDS.map(({ compare }) => compare))).toEqual(new Set(Object.keys(COMPARATORS)));
});

/** The level that the kernel gives each partner. */
function levelsOf(writer, owner, zoom) {
  const queries = new Queries(writer.format.kernel);
  queries.add(writer.format.partners.length + 1, -1e9, (program) => writer.write(program, owner, zoom));
  queries.load();
  new EveryTile(writer.format, [{ size: writer.format.partners.length, isShuffled: false }]).forEachTile(
    [owner],
    (tile) => queries.scan(0, tile),
  );
  return { scale: queries.scales[0], levels: new Map([...queries.ranked(0)].map((word) => [word >>> 8, word & 255])) };
}

describe.each(FIELDS.map((field) => [JSON.stringify(field), field]))('%s', (_, field) => {
  const groups = SHAPES.map((shape, seed) => ({
    left: inventRows(seed, 120, shape),
    model: { fields: [field], topK: 7, threshold: 0 },
  }));

  test('is from 0 to 1, and alike from both ends', () => {
    for (const group of groups) {
      const snapshot = snapshotOf(group);
      const rows = snapshot.nodes.left.liveRows();
      const table = [...rows].map((row) => fieldSimilarities(snapshot, 'left', row, rows)[0]);
      expect(
        table.every((line, a) => line.every((value, b) => value >= 0 && value <= 1 && value === table[b][a])),
      ).toBe(true);
    }
  });

  test.skipIf(field.compare === 'boost')('gives a blank nothing, even beside another blank', () => {
    const blank = (id, spelling) => ({
      ...Object.fromEntries(Object.keys(groups[0].left[0]).map((name) => [name, spelling])),
      id,
    });
    const snapshot = snapshotOf({
      ...groups[0],
      left: [blank('a', ''), blank('b', ' N/A '), blank('c', '?'), ...groups[0].left],
    });
    for (const row of [0, 1, 2]) {
      expect(Math.max(...fieldSimilarities(snapshot, 'left', row, snapshot.nodes.left.liveRows())[0])).toBe(0);
    }
  });

  test.each([{ weight: 1 }, { weight: 0.07 }, { weight: 5000 }, { weight: 2, ifBlank: 0.6 }])(
    'has a bound that is never below the score, with %j and at any zoom',
    (options) => {
      for (const { left } of groups) {
        const view = snapshotOf({ left, model: { fields: [{ ...field, ...options }, FIELDS[1]] } }).view('left');
        const writer = new QueryWriter(view, view.livePartners);
        const scorer = new Scorer(view);
        for (let owner = 0; owner < 40; owner++) {
          const { scale, levels } = levelsOf(writer, owner, [0, 0, 1, 4, 11][owner % 5]);
          scorer.score(owner, view.livePartners, left.length);
          expect(levels.size).toBe(left.length);
          expect([...levels].filter(([row, level]) => level < levelOf(scale, scorer.scores[row]))).toEqual([]);
        }
      }
    },
  );

  test('is searched as brute force would', async () => {
    for (const group of groups) {
      const snapshot = snapshotOf(group);
      const search = await openSearch(snapshot, { depth: 7, threads: 1, inline: true });
      const { result: chunk, scans } = await probed(() =>
        search.lists('left', snapshot.nodes.left.liveRows().slice(0, 30)),
      );
      expect(scans).toBeGreaterThan(0);
      expect(rowsOf(snapshot, chunk)).toEqual(
        bruteForce({ ...group, owners: group.left.slice(0, 30).map(({ id }) => id) }),
      );
    }
  });
});

test.each([3, 4, 5, 6])('list %i keeps its bound where other lists have used up the order of a tile', (index) => {
  const left = inventRows(index, 200, { variety: 30, longest: 14 });
  for (const weight of [1.001, 3, 500]) {
    const fields = [FIELDS[3], FIELDS[6], FIELDS[3]].map((field) => ({ ...field, weight }));
    const view = snapshotOf({ left, model: { fields: [...fields, FIELDS[index]] } }).view('left');
    const [writer, scorer, program] = [new QueryWriter(view, view.livePartners), new Scorer(view), new Program()];
    let slack = 0;
    for (let owner = 0; owner < 20; owner++) {
      const { scale, levels } = levelsOf(writer, owner, [0, 0, 1, 4, 11][owner % 5]);
      scorer.score(owner, view.livePartners, left.length);
      const gaps = [...levels].map(([row, level]) => level - levelOf(scale, scorer.scores[row]));
      expect(Math.min(...gaps)).toBeGreaterThanOrEqual(0);
      if (scale.zoom === 0) slack = Math.max(slack, gaps.sort((a, b) => a - b)[100]);
      writer.write(program, owner);
    }
    expect(slack).toBeLessThan(8);
    expect(program.words).toContain(LAYOUT.STEP_QUOTIENT);
  }
});
