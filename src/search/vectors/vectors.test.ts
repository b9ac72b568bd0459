import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { seeded } from '../../../test/support/invented-rows.js';
import { probed } from '../../../test/support/search-probe.js';
import { rowsOf } from '../../../test/support/snapshots.js';
import { isMissing } from '../../comparators/encoded.js';
import { atOnce } from '../../core/long-work/steps.js';
import { NodeTable } from '../../core/node-table.js';
import { allowRelaxedSimd } from '../../core/relaxed-simd.js';
import { cellFromValue } from '../../core/value-cell.js';
import { fitModel } from '../../model/fit.js';
import { bruteForceLists } from '../../scoring/brute-force.js';
import { Scorer } from '../../scoring/scorer.js';
import { withPartnersListing } from '../../snapshot/side-view.js';
import { Snapshot } from '../../snapshot/snapshot.js';
import type { Kernel } from '../bounds/kernel.js';
import { Queries } from '../bounds/queries.js';
import { termsOf } from '../bounds/terms.js';
import { findReach } from '../reach.js';
import { openSearch } from '../search.js';
import { centred, meanOf, principalAxes } from './axes.js';
import { hasRelaxedSimd } from './relaxed-kernel.js';
import { chooseBases, sketchedView, sketchesOfTerms, withSketches } from './sketched-view.js';

const RUNS = Number(process.env.MATCHLOOM_TEST_RUNS ?? 1);

allowRelaxedSimd();

type Random = () => number;
const normal = (random: Random): number => (random() + random() + random() - 1.5) * 2;

/** A coordinate of a row in a cluster. Each shape strains another part of the bound. */
const SHAPES = {
  clusters: (centre, noise, axis) => (centre + 0.5 * noise) / (1 + axis),
  noise: (_centre, noise) => noise,
  'far from the origin': (centre, noise, axis) => (axis === 1 ? -20 : 1) + 0.3 * centre + 0.1 * noise,
  'near copies': (centre, noise) => centre + 1e-3 * noise,
  // Sums of bytes come nearest to overflowing where all coordinates are of one size.
  signs: (centre, noise) => Math.sign(centre + 0.2 * noise),
  spikes: (_centre, noise) => (noise > 2 ? noise : 0),
} satisfies Record<string, (centre: number, noise: number, axis: number) => number>;

interface Data {
  seed: number;
  size: number;
  width: number;
  shape: keyof typeof SHAPES;
  blanks?: number;
}

function tableOf({ seed, size, width, shape, blanks = 0 }: Data, prefix: string): NodeTable {
  const ofCentres = seeded(seed);
  const random = seeded(seed + prefix.charCodeAt(0));
  const centres = Array.from({ length: 40 }, () => Array.from({ length: width }, () => normal(ofCentres)));
  const pick = (count: number): number => Math.floor(random() * count);
  const vector = () =>
    random() < blanks
      ? null
      : new Float64Array(centres[pick(40)].map((at, axis) => SHAPES[shape](at, normal(random), axis)));
  const table = new NodeTable();
  for (let row = 0; row < size; row++) {
    const values = { has: vector(), seeks: vector(), team: `t${pick(3)}`, town: `t${pick(60)}`, age: pick(80) };
    table.append(
      `${prefix}${row}`,
      Object.entries(values).map(([name, value]) => [name, cellFromValue(value, () => name)]),
    );
  }
  return table;
}

function snapshotOf(data: Data, model: object, bipartite = false): Snapshot {
  const nodes = bipartite
    ? { left: tableOf({ ...data, size: 50 }, 'l'), right: tableOf(data, 'r') }
    : { left: tableOf(data, 'l'), right: new NodeTable() };
  return new Snapshot(fitModel(model, nodes, { bipartite, lackingColumn: 'warning' }), nodes, []);
}

const HAS = { column: 'has', compare: 'vector' };
const OTHERS = [
  { column: 'team', compare: 'category' },
  { column: 'age', compare: 'number', scale: 30, weight: 2 },
];
const models = fc.record({
  fields: fc.constantFrom(
    [HAS],
    [{ ...HAS, ifBlank: 0.6 }, ...OTHERS],
    [{ ...HAS, weight: 0.05 }, ...OTHERS],
    [{ ...HAS, weight: 9 }, OTHERS[0]],
    [HAS, { column: 'seeks', compare: 'vector', weight: 3 }],
    [{ column: 'seeks', against: 'has', compare: 'vector' }],
  ),
  rules: fc.subarray([
    { rule: 'same', column: 'team' },
    { rule: 'different', column: 'town' },
    { rule: 'is', column: 'age', max: 70 },
  ]),
  topK: fc.constantFrom(1, 10, 40),
});
const datas = fc.record({
  seed: fc.nat(1e6),
  size: fc.constantFrom(300, 1025, 1300),
  width: fc.constantFrom(17, 32, 96, 100, 200),
  shape: fc.constantFrom(...(Object.keys(SHAPES) as Data['shape'][])),
  blanks: fc.constantFrom(0, 0.2),
});

/** The left side's view, with heads of the given kind whatever a sample would say. */
function viewWith(snapshot: Snapshot, { isBytes, axisCount }: { isBytes: boolean; axisCount?: number }) {
  const view = snapshot.view('left');
  const choices = atOnce(chooseBases(view, { owners: new Int32Array(0), ownerCount: 0, depth: 0 })).map((choice) => {
    const { theirs } = choice;
    const rows = view.livePartners.filter((row) => !isMissing(theirs, row)).subarray(0, 200);
    const mean = meanOf(theirs, rows);
    const axes = axisCount
      ? atOnce(principalAxes(atOnce(centred(theirs, rows, mean)), theirs.width, axisCount))
      : undefined;
    return { ...choice, basis: { mean, axes, isBytes } };
  });
  return atOnce(withSketches(view, choices));
}

/** Also counts the pairs whose whole vectors were multiplied. */
async function counted<Result>(work: () => Promise<Result>) {
  const load = vi.spyOn(Queries.prototype, 'load');
  const outcome = await probed(work);
  const kernels = new Set(load.mock.contexts.map((queries) => (queries as { kernel: Kernel }).kernel));
  load.mockRestore();
  return { ...outcome, refined: [...kernels].reduce((sum, kernel) => sum + kernel.exports.refinedPairs(), 0) };
}

async function expectExactLists(snapshot: Snapshot, view?: ReturnType<typeof viewWith>, inline = true) {
  const owners = snapshot.nodes.left.liveRows().slice(0, 30);
  const depth = snapshot.model.topK;
  const search = await openSearch(snapshot, { depth, threads: 1, inline, sides: ['left'], view });
  const { result, refined, scored } = await counted(() => search.lists('left', owners));
  await search.close();
  const expected = rowsOf(snapshot, bruteForceLists(snapshot, 'left', owners, depth));
  expect(JSON.stringify(rowsOf(snapshot, result))).toBe(JSON.stringify(expected));
  return { refined, scored, pairs: owners.length * snapshot.view('left').livePartners.length };
}

test('relaxed SIMD is on where it is allowed', () => {
  expect(hasRelaxedSimd()).toBe(true);
});

describe.each([
  ['bytes', { isBytes: true }],
  ['words', { isBytes: false }],
  ['bytes along axes', { isBytes: true, axisCount: 16 }],
  ['words along axes', { isBytes: false, axisCount: 32 }],
])('with heads of %s', (_, heads) => {
  test('lists equal scoring every pair, beside other fields and under rules', async () => {
    const total = { refined: 0, scored: 0, pairs: 0 };
    await fc.assert(
      fc.asyncProperty(datas, models, fc.boolean(), async (data, model, bipartite) => {
        const snapshot = snapshotOf(data, model, bipartite);
        const cost = await expectExactLists(snapshot, viewWith(snapshot, heads));
        for (const key of ['refined', 'scored', 'pairs'] as const) total[key] += cost[key];
      }),
      { seed: RUNS + JSON.stringify(heads).length, numRuns: 20 * RUNS, endOnFailure: true },
    );
    expect(total.refined).toBeGreaterThan(0);
    expect(total.scored / total.pairs).toBeLessThan(0.15);
  });

  test('heads prune nearly all pairs of clustered rows, over several tiles', async () => {
    const snapshot = snapshotOf({ seed: 1, size: 4500, width: 64, shape: 'clusters' }, { fields: [HAS], topK: 5 });
    const { refined, pairs } = await expectExactLists(snapshot, viewWith(snapshot, heads));
    expect(refined).toBeGreaterThan(0);
    expect(refined / pairs).toBeLessThan(0.05);
  });

  test('a repair finds every partner whose floor a node reaches, and refines few others', async () => {
    const model = { fields: [{ ...HAS, weight: 6 }, ...OTHERS], rules: [{ rule: 'different', column: 'town' }] };
    const snapshot = snapshotOf({ seed: 2, size: 1200, width: 100, shape: 'clusters', blanks: 0.1 }, model);
    const view = snapshot.view('left');
    const nodes = view.livePartners.slice(0, 41);
    const floors = view.livePartners.map((row) => 750_000 + 1000 * (row % 200));
    const [found, expected]: string[][] = [[], []];
    const { refined } = await counted(() =>
      findReach(viewWith(snapshot, heads), nodes, floors, (...pair) => found.push(pair.join())),
    );
    for (const node of nodes) {
      new Scorer(withPartnersListing(view)).scoreAll(node, view.livePartners, (rows, scores, count) => {
        for (let i = 0; i < count; i++)
          if (scores[i] >= floors[rows[i]]) expected.push([node, rows[i], scores[i]].join());
      });
    }
    expect(found.sort()).toEqual(expected.sort());
    expect(refined).toBeGreaterThan(nodes.length);
    expect(refined).toBeLessThan(3 * expected.length);
  });
});

test('sketches are kept from one search to the next, but for the rows that have changed', async () => {
  const data = { seed: 5, size: 600, width: 100, shape: 'clusters' } as const;
  const snapshot = snapshotOf(data, { fields: [HAS], topK: 5 });
  const keptSketches = () => sketchesOfTerms(termsOf(atOnce(sketchedView(snapshot.view('left')))))[0].sketches;
  const others = tableOf({ ...data, shape: 'far from the origin', blanks: 0.2 }, 'x');
  const change = (from: number, ids: number[]) =>
    ids.forEach((id, index) => snapshot.put('left', `l${id}`, others.cellsOf(from + index)));
  // The first new node moves the vectors to where there is room for more.
  change(0, [600]);
  await expectExactLists(snapshot);
  const before = keptSketches();
  change(1, [0, 1, 2, 7, 29, 300, 301, 599, 601, 602]);
  await expectExactLists(snapshot);
  expect(keptSketches()).toBe(before);
});

test('under a strict rule, only the whole vectors of eligible partners are multiplied', async () => {
  const model = { fields: [{ ...HAS, ifBlank: 0.1 }], rules: [{ rule: 'same', column: 'town' }], topK: 3 };
  const snapshot = snapshotOf({ seed: 3, size: 1200, width: 200, shape: 'noise', blanks: 0.1 }, model);
  const { refined, pairs } = await expectExactLists(snapshot, viewWith(snapshot, { isBytes: true }));
  expect(refined / pairs).toBeGreaterThan(0.5 / 60);
  expect(refined / pairs).toBeLessThan(2 / 60);
});

test.each([
  ['clusters', true],
  ['noise', false],
] as const)('a sample of %s shows whether axes gain, and threads share the sketches', async (shape, gains) => {
  const snapshot = snapshotOf({ seed: 4, size: 6000, width: 192, shape }, { fields: [HAS], topK: 5 });
  const view = snapshot.view('left');
  const choices = atOnce(chooseBases(view, { owners: view.livePartners, ownerCount: 1e6, depth: 5 }));
  expect(choices.map(({ basis }) => basis.axes !== undefined)).toEqual([gains]);
  if (!gains) expect(choices[0].basis.isBytes).toBe(true);
  await expectExactLists(snapshot, atOnce(withSketches(view, choices)), false);
});

test("a host application's V8 flags are left alone", () => {
  const program = `
    import { readFileSync } from 'node:fs';
    import { match } from './dist/index.js';
    const isOn = () => WebAssembly.validate(readFileSync('dist/kernel-relaxed.wasm'));
    const before = isOn();
    const vectorOf = (row) => Float32Array.from({ length: 128 }, (_, axis) => Math.sin(row * axis + 1));
    const rows = Array.from({ length: 100 }, (_, row) => ({ id: 'n' + row, has: vectorOf(row) }));
    await match({ left: rows, model: { fields: [{ column: 'has', compare: 'vector' }] } });
    console.log(isOn() === before);`;
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', program], { encoding: 'utf8' })).toBe('true\n');
});
