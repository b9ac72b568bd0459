import { describe, expect, test } from 'vitest';
import { FIELDS, inventRow, inventRows, RULES, seeded } from '../../../test/support/invented-rows.js';
import { rowsOf, snapshotOf } from '../../../test/support/snapshots.js';
import { atOnce } from '../../core/long-work/steps.js';
import { explainPair } from '../../scoring/explain.js';
import { openSearch } from '../search.js';
import { SideSearcher } from '../side-searcher.js';
import { findTwins } from '../twins.js';
import { chooseTables } from './choose-tables.js';

const TOP_K = 10;

/** Rows in families, whose members share most cells, as the good matches of real data do. */
function families(seed, count, columns) {
  const random = seeded(seed);
  const options = { variety: 3000, blanks: 0.05, longest: 8 };
  const words = () => Array.from({ length: 4 }, () => Math.floor(random() * 1e7).toString(36)).join(' ');
  const invent = () => ({
    ...inventRow(random, '', options),
    title: words(),
    vector: JSON.stringify(Array.from({ length: 8 }, () => Math.round(random() * 200 - 100))),
  });
  const [parents, strangers] = [Math.ceil(count / 25), 2000].map((length) => Array.from({ length }, invent));
  return Array.from({ length: count }, (_, row) => {
    const cellOf = (column) =>
      (random() < 0.8 ? parents[row % parents.length] : strangers[Math.floor(random() * 2000)])[column];
    return { id: `n${row}`, ...Object.fromEntries(columns.map((column) => [column, cellOf(column)])) };
  });
}

/** Runs LSH whatever it costs, with small buckets, so that small groups exercise it. */
function runLsh(
  group,
  { bucketRows = 200, owners: ids = group.left.filter((_, n) => n % 3 === 0).map(({ id }) => id) } = {},
) {
  const snapshot = snapshotOf({ ...group, model: { topK: TOP_K, ...group.model } });
  const [ownerTwins, partnerTwins] = ['left', snapshot.partnerSide('left')].map((side) =>
    atOnce(findTwins(snapshot, side)),
  );
  const input = { view: snapshot.view('left'), ownerTwins, partnerTwins, depth: TOP_K };
  const request = { owners: snapshot.nodes.left.liveRows(), topK: TOP_K, recall: 0.95, bucketRows, mostTables: 128 };
  const searcher = new SideSearcher(input);
  const choice = chooseTables(searcher, request);
  expect(choice).toBeDefined();
  expect(Math.min(...choice.tables.map(({ buckets }) => buckets))).toBeGreaterThan(10);

  const owners = Int32Array.from(ids, (id) => snapshot.nodes.left.rowOf(id));
  const [found, exact] = [choice, undefined].map((tables) => rowsOf(snapshot, searcher.lists(owners, tables)));
  const pairs = new Set(found.map(([id, other]) => `${id} ${other}`));
  const recall = exact.filter(([id, other]) => pairs.has(`${id} ${other}`)).length / exact.length;
  return { snapshot, choice, found, exact, recall };
}

function expectSound({ snapshot, choice, found, exact, recall }) {
  expect(recall).toBeGreaterThan(0.93);
  expect(Math.abs(choice.recall - recall)).toBeLessThan(0.03);
  expect(found).toHaveLength(exact.length);
  const partners = snapshot.nodes[snapshot.partnerSide('left')];
  for (const [id, other, score] of found.filter((_, index) => index % 499 === 0)) {
    const pair = explainPair(snapshot, 'left', snapshot.nodes.left.rowOf(id), partners.rowOf(other));
    expect(pair).toMatchObject({ score, brokenRules: [], excluded: false });
  }
}

const MIXED = { fields: [FIELDS[0], FIELDS[3], FIELDS[7], FIELDS[10]] };
const MIXED_COLUMNS = ['kind', 'tags', 'age', 'day'];

describe('LSH reaches its recall, with exact scores and every rule', () => {
  test.each([
    ['categories, lists, numbers and dates', MIXED, MIXED_COLUMNS],
    ['places', { fields: [FIELDS[11], FIELDS[7]] }, ['lat', 'lon', 'age']],
    ['vectors', { fields: [FIELDS[13], FIELDS[7]] }, ['vector', 'age']],
    ['text', { fields: [FIELDS[14], FIELDS[7]] }, ['title', 'age']],
    ['wants against offers', { fields: [FIELDS[6], FIELDS[0], FIELDS[7]] }, ['wants', 'tags', 'kind', 'age']],
    [
      'a preference, a boost and blanks',
      {
        fields: [
          ...MIXED.fields,
          { ...FIELDS[7], column: 'price', prefer: 'atLeast', ifBlank: 0.5 },
          { compare: 'boost', column: 'range', from: 0, to: 90 },
        ],
      },
      [...MIXED_COLUMNS, 'price', 'range'],
    ],
    [
      'combined rules',
      {
        ...MIXED,
        rules: [
          { rule: 'any', rules: [RULES[0], RULES[4]] },
          { rule: 'none', rules: [{ rule: 'covers', column: 'tags', wanted: 'wants' }] },
        ],
      },
      [...MIXED_COLUMNS, 'team', 'lat', 'lon', 'wants'],
    ],
    ['same and different', { ...MIXED, rules: [RULES[0], RULES[2]] }, [...MIXED_COLUMNS, 'team']],
    ['wishes', { ...MIXED, rules: [RULES[5], RULES[7]] }, [...MIXED_COLUMNS, 'lat', 'lon', 'range', 'least', 'most']],
    [
      'shared items',
      { ...MIXED, rules: [RULES[3], { ...RULES[6], mutual: false, column: 'team' }] },
      [...MIXED_COLUMNS, 'team', 'seeks'],
    ],
  ])('%s', (_, model, columns) => {
    expectSound(runLsh({ left: families(1, 6000, columns), model }));
  });

  test('two sides, with exclusions', () => {
    const rows = families(2, 9000, MIXED_COLUMNS);
    const exclusions = Array.from({ length: 3000 }, (_, n) => [`n${n}`, `n${n + 360 * 9}`]);
    expectSound(runLsh({ left: rows.slice(0, 3000), right: rows.slice(3000), model: MIXED, exclusions }));
  });

  test('100,000 identical rows among others, empty lists, and one value shared by nearly all', () => {
    const others = families(3, 6000, MIXED_COLUMNS).map((row, n) => ({
      ...row,
      tags: n % 3 ? row.tags : '',
      team: n % 500 ? 'all' : 'few',
    }));
    const clones = Array.from({ length: 100_000 }, (_, n) => ({ ...others[1], id: `c${n}` }));
    const model = { fields: [...MIXED.fields, { ...FIELDS[1], weight: 5 }] };
    const owners = [...others.slice(0, 20), ...clones.slice(0, 330)].map(({ id }) => id);
    const run = runLsh({ left: [...others, ...clones], model }, { owners });
    expectSound(run);
    const ofClones = (rows) => rows.filter(([id]) => id.startsWith('c'));
    expect(ofClones(run.found)).toEqual(ofClones(run.exact));
  });
});

test('LSH really misses some, and misses the same in any row order', () => {
  const left = families(4, 6000, MIXED_COLUMNS);
  const owners = left.slice(0, 300).map(({ id }) => id);
  const [forward, backward] = [left, left.toReversed()].map((rows) => runLsh({ left: rows, model: MIXED }, { owners }));
  expect(forward.recall).toBeLessThan(1);
  expect(backward.found).toEqual(forward.found);
  expect(backward.choice.recall).toBe(forward.choice.recall);
});

describe('the choice of method', () => {
  test('a large group gets LSH, alike on any threads and chunks', async () => {
    const model = { ...MIXED, topK: TOP_K, search: 'lsh' };
    const snapshot = snapshotOf({ left: families(5, 250_000, MIXED_COLUMNS), model });
    const owners = snapshot.nodes.left.liveRows().slice(0, 200);
    const [threaded, inline] = [
      await openSearch(snapshot, { depth: TOP_K, threads: 2 }),
      await openSearch(snapshot, { depth: TOP_K + 4, threads: 1, inline: true }),
    ];
    expect(threaded.plan).toMatchObject({ method: 'lsh', recall: inline.plan.recall });
    expect(threaded.plan.recall).toBeGreaterThan(0.93);
    const halves = await Promise.all(
      [owners.subarray(0, 10), owners.subarray(10)].map((half) => threaded.lists('left', half)),
    );
    expect(halves.flatMap((chunk) => rowsOf(snapshot, chunk))).toEqual(
      rowsOf(snapshot, await inline.lists('left', owners)),
    );
    await threaded.close();
  });

  test('a small group is searched exactly, and says why', async () => {
    const snapshot = snapshotOf({ left: inventRows(1, 3000), model: { ...MIXED, search: 'lsh' } });
    const { plan } = await openSearch(snapshot, { depth: 100, threads: 1 });
    expect(plan).toMatchObject({ method: 'exact', recall: 1, reason: expect.stringContaining('cheaper than LSH') });
  });
});
