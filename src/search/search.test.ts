import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { bruteForce } from '../../test/support/brute-force.js';
import { FIELDS, inventRows, models, rowOptions, RULES, seeded, withSides } from '../../test/support/invented-rows.js';
import { probed } from '../../test/support/search-probe.js';
import { rowsOf, snapshotOf } from '../../test/support/snapshots.js';
import { bruteForceLists, maxScoreLists } from '../scoring/brute-force.js';
import { openSearch } from './search.js';
import { streamLists } from './stream-lists.js';

const RUNS = Number(process.env.MATCHLOOM_TEST_RUNS ?? 1);

async function searched(snapshot, side, owners, { threads = 1, chunkSize = 4096, inline = true } = {}) {
  const search = await openSearch(snapshot, { depth: snapshot.model.topK, threads, inline });
  const chunks = [];
  for await (const chunk of streamLists(search, side, owners, { threads, chunkSize })) chunks.push(chunk);
  await search.close();
  return chunks.flatMap((chunk) => rowsOf(snapshot, chunk));
}

function exclusionsFor(seed, count) {
  const random = seeded(seed);
  return Array.from({ length: count }, () => [`n${Math.floor(random() * 8)}`, `n${Math.floor(random() * count)}`]);
}

/** Enough owners that the kernel runs, and few enough to score by brute force. */
const someOwners = (snapshot, side) => snapshot.nodes[side].liveRows().slice(0, 40);

/** What the searches of one test have cost, beside scoring every pair. */
const cost = { scans: 0, pruned: 0, scored: 0, ordered: 0, pairs: 0 };
beforeEach(() => void Object.assign(cost, { scans: 0, pruned: 0, scored: 0, ordered: 0, pairs: 0 }));

async function searchedAndCounted(snapshot, side, owners) {
  const search = await openSearch(snapshot, { depth: snapshot.model.topK, threads: 1, inline: true });
  const { result, ...counts } = await probed(() => search.lists(side, owners));
  for (const name of Object.keys(counts)) cost[name] += counts[name];
  cost.pairs += owners.length * snapshot.view(side).livePartners.length;
  return rowsOf(snapshot, result);
}

function expectKernelPruned(mostScoredShare) {
  expect(cost.scans).toBeGreaterThan(0);
  expect(cost.scored / cost.pairs).toBeLessThan(mostScoredShare);
}

async function expectScorersLists(group, side = 'left') {
  const snapshot = snapshotOf(group);
  const owners = someOwners(snapshot, side);
  const { topK } = snapshot.model;
  const expected = rowsOf(snapshot, bruteForceLists(snapshot, side, owners, topK));
  expect(JSON.stringify(await searchedAndCounted(snapshot, side, owners))).toBe(JSON.stringify(expected));
  const byMaxScore = rowsOf(snapshot, await maxScoreLists(snapshot.view(side), owners, topK));
  expect(JSON.stringify(byMaxScore)).toBe(JSON.stringify(expected));
  return expected;
}

describe('exact search', () => {
  test('equals an independent brute force, ties included', async () => {
    const sizes = fc.constantFrom(25, 60, 127, 128, 129, 257);
    await fc.assert(
      fc.asyncProperty(
        models,
        rowOptions,
        sizes,
        fc.option(sizes),
        fc.nat(),
        async (model, options, size, rightSize, seed) => {
          const right = rightSize ? inventRows(seed + 1, rightSize, options) : undefined;
          const group = {
            left: inventRows(seed, size, options),
            right,
            model,
            exclusions: exclusionsFor(seed, seed % 60),
          };
          for (const bipartite of right ? [true, false] : [false]) {
            const sided = { ...group, right: bipartite ? right : undefined, model: withSides(model, bipartite) };
            const snapshot = snapshotOf(sided);
            for (const side of snapshot.sides) {
              const owners = someOwners(snapshot, side).slice(0, 26);
              const ids = [...owners].map((row) => snapshot.nodes[side].ids[row]);
              const expected = bruteForce({ ...sided, owners: ids }, side);
              expect(await searchedAndCounted(snapshot, side, owners)).toEqual(expected);
            }
          }
        },
      ),
      { seed: RUNS, numRuns: 50 * RUNS, endOnFailure: true },
    );
    expectKernelPruned(0.5);
  });

  test('equals scoring every pair, at sizes around the tile boundaries', async () => {
    const sizes = fc.constantFrom(1023, 1025, 2047, 2048, 2049, 4095, 4096, 4097, 8200);
    const short = (model) => ({ ...model, fields: model.fields.filter((field) => field.against !== 'about') });
    await fc.assert(
      fc.asyncProperty(
        models,
        rowOptions,
        sizes,
        fc.boolean(),
        fc.nat(),
        async (model, options, size, bipartite, seed) => {
          const rows = inventRows(seed, size, options);
          const sides = bipartite ? { left: inventRows(seed + 1, 40, options), right: rows } : { left: rows };
          await expectScorersLists({
            ...sides,
            model: withSides(short(model), bipartite),
            exclusions: exclusionsFor(seed, seed % 900),
          });
        },
      ),
      { seed: RUNS, numRuns: 50 * RUNS, endOnFailure: true },
    );
    expectKernelPruned(0.1);
    expect(cost.pruned).toBeGreaterThan(0);
    expect(cost.ordered).toBeGreaterThan(0);
  });

  const manyRows = inventRows(4, 9000, { variety: 30 });
  test.each([
    ['two numbers', [FIELDS[7], FIELDS[8]], []],
    ['a place, under a rule', [FIELDS[11]], [RULES[2]]],
    ['a preference and a boost', [FIELDS[19], FIELDS[22]], []],
    ['blanks that count', [7, 11, 20].map((field) => ({ ...FIELDS[field], ifBlank: 0.7 })), []],
    ['levels that zoom in', [{ ...FIELDS[1], weight: 3000 }, { ...FIELDS[7], weight: 40 }, FIELDS[11]], []],
  ])('equals scoring every pair where distances are taken strip by strip: %s', async (_, distances, rules) => {
    const counted = [FIELDS[0], FIELDS[3], FIELDS[6]].map((field) => ({ ...field, weight: 3 }));
    await expectScorersLists({ left: manyRows, model: { fields: [...counted, ...distances], rules, topK: 10 } });
    expect(cost.pruned).toBeGreaterThan(cost.scans / 3);
  });

  test('orders lists of any length, and ties of every size, in the kernel', async () => {
    const left = Array.from({ length: 2500 }, (_, row) => ({
      id: `n${row}`,
      a: `${row % 7}`,
      b: `${row ** 2 % 2503}.${row}`,
    }));
    for (const scale of [3, 5000, 1e9]) {
      const fields = [
        { column: 'a', compare: 'category' },
        { column: 'b', compare: 'number', scale },
      ];
      for (const topK of [1, 13, 1000]) await expectScorersLists({ left, model: { fields, topK } });
    }
    expect(cost.ordered).toBeGreaterThan(5 * 40);
  });

  test.each([
    ['alone', []],
    ['beside another rule', [{ rule: 'different', column: 'colour' }]],
  ])('equals scoring every pair where `same` makes blocks of every size, %s', async (_, rules) => {
    const random = seeded(7);
    const sizes = [3, 1023, 1024, 40, 4097, 9000, ...Array.from({ length: 24 }, () => 1030), 500];
    const rowOf = (id, block) => ({
      id,
      block: `b${block}`,
      colour: `c${Math.floor(random() * 5)}`,
      size: String(Math.floor(random() * 3000)),
    });
    const fields = [
      { column: 'colour', compare: 'category' },
      { column: 'size', compare: 'number', scale: 500 },
    ];
    const lists = await expectScorersLists({
      left: sizes.map((_size, block) => rowOf(`l${block}`, block)),
      right: sizes.flatMap((size, block) => Array.from({ length: size }, (_row, i) => rowOf(`r${block}-${i}`, block))),
      model: { fields, rules: [{ rule: 'same', column: 'block' }, ...rules], topK: 20 },
    });
    expect(lists.length).toBeGreaterThan(20 * (sizes.length - 2));
    expectKernelPruned(0.01);
  });

  test('gives the same lists for any threads, chunks and row order', async () => {
    const model = { fields: [FIELDS[0], FIELDS[3], FIELDS[7], FIELDS[14]], rules: [RULES[2]], topK: 30 };
    const rows = inventRows(5, 16_000, { variety: 12 });
    const listsOf = async (left, options) => {
      const snapshot = snapshotOf({ left, model });
      const owners = Int32Array.from(rows.slice(0, 1500), ({ id }) => snapshot.nodes.left.rowOf(id));
      return JSON.stringify(await searched(snapshot, 'left', owners, options));
    };
    const first = await listsOf(rows, {});
    expect(await listsOf(rows.toReversed(), { threads: 1, chunkSize: 333, inline: false })).toBe(first);
    expect(
      await listsOf(
        rows.toSorted((a, b) => a.tags.localeCompare(b.tags)),
        { threads: 3, chunkSize: 47, inline: false },
      ),
    ).toBe(first);
  });

  test('a list for K starts the list for K + 1', async () => {
    const left = inventRows(2, 900, { variety: 3 });
    const listsFor = (topK) => expectScorersLists({ left, model: { fields: [FIELDS[0], FIELDS[7]], topK } });
    expect((await listsFor(8)).filter(([, , , rank]) => rank <= 7)).toEqual(await listsFor(7));
  });

  const random = seeded(9);
  const wide = (count, make) => Array.from({ length: count }, (_, row) => ({ id: `n${row}`, ...make(row) }));
  const itemsOf = (count, size) => Array.from({ length: count }, () => Math.floor(size * random() ** 3)).join('|');

  test.each([
    [
      'lists of hundreds of items',
      wide(700, () => ({ a: itemsOf(1 + random() * 900, 1500) })),
      [{ column: 'a', compare: 'list' }],
    ],
    [
      'a few long lists among short ones',
      wide(3000, (row) => ({ a: itemsOf(row % 40 ? 4 : 300, 400) })),
      [{ column: 'a', compare: 'list', over: 'against' }],
    ],
    [
      'more categories than a word has values',
      wide(140_000, (row) => ({ a: `v${(row * 7) % 69_000}`, b: `${row % 3}` })),
      ['a', 'b'].map((column) => ({ column, compare: 'category' })),
    ],
    [
      'numbers far beyond their scale',
      wide(3000, (row) => ({ a: `${(row % 5) * 1e13 + (row % 61) * 273.0667}` })),
      [{ column: 'a', compare: 'number', scale: 1 }],
    ],
    [
      '300 fields',
      wide(500, () => ({ a: itemsOf(3, 9), b: itemsOf(1, 50) })),
      Array.from({ length: 300 }, (_, i) =>
        i % 3 ? { column: 'a', compare: 'list' } : { column: 'b', compare: 'number', scale: 1 + i },
      ),
    ],
    [
      'weights a billion times apart',
      wide(9000, () => ({ a: itemsOf(1, 2), b: itemsOf(1, 999), c: itemsOf(3, 30) })),
      [
        { column: 'a', compare: 'category', weight: 1e4 },
        { column: 'b', compare: 'number', scale: 500 },
        { column: 'c', compare: 'list', weight: 1e-5 },
      ],
    ],
  ])('holds for %s', async (_, left, fields) => {
    expect(await expectScorersLists({ left, model: { fields, topK: 20 } })).not.toEqual([]);
    await expectScorersLists({ left, model: { fields, topK: 3, rules: [{ rule: 'different', column: 'a' }] } });
    // Counts of shared items stop at 255, so lists of hundreds are bounded loosely.
    expectKernelPruned(0.6);
  });

  test('refuses a search that cannot fit, with the size needed', async () => {
    const snapshot = snapshotOf({ left: inventRows(1, 100), model: { fields: [FIELDS[0]] } });
    await expect(openSearch(snapshot, { depth: 5, threads: 1, memoryBytes: 2 ** 20 })).rejects.toThrow(
      /needs about \d+ MiB.*may use 1 MiB/,
    );
  });

  test('goes on after a thread is ended in mid-chunk', async () => {
    const snapshot = snapshotOf({
      left: inventRows(3, 20_000, { variety: 99 }),
      model: { fields: [FIELDS[3], FIELDS[7]] },
    });
    const search = await openSearch(snapshot, { depth: 100, threads: 1 });
    const owners = someOwners(snapshot, 'left');
    const first = await search.lists('left', owners);
    const stop = new AbortController();
    const stopped = search.lists('left', snapshot.nodes.left.liveRows(), stop.signal);
    setImmediate(() => stop.abort(new Error('too slow')));
    await expect(stopped).rejects.toThrow('too slow');
    expect(await search.lists('left', owners)).toEqual(first);
    await search.close();
  });

  test('starts no thread for a chunk that is overtaken by closing', async () => {
    const snapshot = snapshotOf({
      left: inventRows(3, 20_000, { variety: 99 }),
      model: { fields: [FIELDS[3], FIELDS[7]] },
    });
    const search = await openSearch(snapshot, { depth: 100, threads: 1 });
    const outcome = search.lists('left', someOwners(snapshot, 'left')).catch((error) => error.message);
    await search.close();
    expect(await outcome).toBe('The search was closed.');
  });
});

describe('ties', () => {
  const bare = (prefix, count) => Array.from({ length: count }, (_, row) => ({ id: `${prefix}${row}` }));
  async function timesListed(group) {
    const snapshot = snapshotOf(group);
    const counts = new Map();
    for (const [, id] of await searched(snapshot, 'left', snapshot.nodes.left.liveRows()))
      counts.set(id, (counts.get(id) ?? 0) + 1);
    return [...counts.values()];
  }

  test('no node of a flat group is in more than 3 × K lists', async () => {
    const counts = await timesListed({ left: bare('u', 20_000), model: { fields: [], topK: 20 } });
    expect(counts).toHaveLength(20_000);
    expect(Math.max(...counts)).toBeLessThanOrEqual(60);
  });

  test.each(['r', 'mentor-', ''])('each node of a small side gets about its share (ids "%s…")', async (prefix) => {
    const counts = await timesListed({
      left: bare('u', 5000),
      right: bare(prefix, 50),
      model: { fields: [], topK: 1 },
    });
    expect(counts).toHaveLength(50);
    expect(Math.min(...counts)).toBeGreaterThan(100 / 3);
    expect(Math.max(...counts)).toBeLessThan(300);
  });
});
