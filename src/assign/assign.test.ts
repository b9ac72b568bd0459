import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bruteForce } from '../../test/support/brute-force.js';
import { FIELDS, inventRows, models, rowOptions, seeded, withSides } from '../../test/support/invented-rows.js';
import { optimumByHighs } from '../../test/support/linear-programme.js';
import { snapshotOf } from '../../test/support/snapshots.js';
import { assign } from './assign.js';

const RUNS = Number(process.env.MATCHLOOM_TEST_RUNS ?? 1);

/** Few nodes and few values, so that ties, blanks and full partners are common. */
const markets = (bipartite) =>
  fc.tuple(models, rowOptions, fc.nat()).map(([model, options, seed]) => {
    const random = seeded(seed);
    const upTo = (most) => Math.floor(random() * (most + 1));
    const left = inventRows(seed, 2 + upTo(bipartite ? 28 : 21), options);
    const right = bipartite
      ? inventRows(seed + 1, 1 + upTo(24), options).map((row) => ({ ...row, id: `r${row.id}` }))
      : undefined;
    const anyPair = () => [left, right ?? left].map((rows) => rows[upTo(rows.length - 1)].id);
    const [leftMost, rightMost] = [1 + upTo(2), 1 + upTo(5)];
    const max = new Map([
      ...left.map(({ id }) => [id, bipartite ? Math.min(leftMost, upTo(9)) : Math.min(1, upTo(19))] as const),
      ...(right ?? []).map(({ id }) => [id, upTo(rightMost)] as const),
    ]);
    const min = new Map((right ?? []).map(({ id }) => [id, seed % 2 ? upTo(3) : 0]));
    const kept = seed % 3 ? [] : [anyPair()].filter(([a, b]) => a !== b);
    return {
      left,
      right,
      model: withSides(model, bipartite),
      exclusions: Array.from({ length: upTo(5) }, anyPair),
      max,
      min,
      kept,
    };
  });

async function assigned(market, request, options = { threads: 1, inline: true }) {
  const snapshot = snapshotOf(market);
  const [left, right] = [snapshot.nodes.left, snapshot.nodes[snapshot.partnerSide('left')]];
  let searches = 0;
  const decision = await assign(
    snapshot,
    {
      goal: 'total',
      maxOf: (side, row) => market.max?.get(snapshot.nodes[side].ids[row]) ?? 1,
      minOf: (row) => market.min?.get(right.ids[row]) ?? 0,
      kept: (market.kept ?? []).map(([a, b]) => [left.rowOf(a), right.rowOf(b)]),
      ...request,
    },
    { ...options, onSearch: () => searches++ },
  );
  const named = decision.pairs.map((pair) => ({
    ...pair,
    named: [left.ids[pair.left], right.ids[pair.right], pair.score],
  }));
  const open = new Map(decision.open.map(({ row, obstacles }) => [left.ids[row], obstacles]));
  return { ...decision, open, searches, chosen: named.filter(({ isKept }) => !isKept).map((pair) => pair.named) };
}

const keyOf = ([a, b]) => (a < b ? `${a} ${b}` : `${b} ${a}`);
const loadOf = (pairs, node) => pairs.filter(([a, b]) => a === node || b === node).length;
const sumOf = (pairs) => pairs.reduce((sum, [, , score]) => sum + score, 0);

/** By the independent brute force: every pair that may be chosen, and the places that the kept pairs leave. */
function choicesOf(market) {
  const { kept = [], model } = market;
  const rules = model.rules?.map((rule) => ({ ...rule, mutual: true }));
  const pairs = bruteForce({ ...market, model: { ...model, rules, topK: 1000 } })
    .filter(([a, b]) => (market.right || a < b) && !kept.map(keyOf).includes(keyOf([a, b])))
    .map(([a, b, score]) => [a, b, Math.round(score * 1e6)]);
  const max = new Map<string, number>([...market.max].map(([id, most]) => [id, Math.max(0, most - loadOf(kept, id))]));
  const min = new Map<string, number>(
    [...market.min].map(([id, least]) => [id, Math.max(0, Math.min(max.get(id), least - loadOf(kept, id)))]),
  );
  return { pairs, max, min };
}

function expectFeasible(chosen, { pairs, max }) {
  const scores = new Map(pairs.map((pair) => [keyOf(pair), pair[2]]));
  expect(chosen.filter((pair) => scores.get(keyOf(pair)) !== pair[2])).toEqual([]);
  expect(new Set(chosen.map(keyOf)).size).toBe(chosen.length);
  expect([...max].filter(([id, most]) => loadOf(chosen, id) > most)).toEqual([]);
}

function outcomeOf(chosen, { min }) {
  const met = [...min].reduce((sum, [id, least]) => sum + Math.min(least, loadOf(chosen, id)), 0);
  return { count: chosen.length, met, sum: sumOf(chosen), lowest: Math.min(...chosen.map(([, , score]) => score)) };
}

const reversed = (market) => ({ ...market, left: market.left.toReversed(), right: market.right?.toReversed() });

describe.each([
  ['two sides', true],
  ['roommates', false],
])('%s', (_, bipartite) => {
  test.each(['total', 'fair'])(
    '%s equals an independent solver, from lists of 1 and in any row order',
    async (goal) => {
      let improvedByPrices = 0;
      await fc.assert(
        fc.asyncProperty(markets(bipartite), async (market) => {
          const choices = choicesOf(market);
          const { chosen, searches, proof } = await assigned(market, { goal, depth: 1 });
          expectFeasible(chosen, choices);
          expect(outcomeOf(chosen, choices)).toMatchObject(optimumByHighs(choices.pairs, choices, goal));
          expect((await assigned(reversed(market), { goal, depth: 1 })).chosen).toEqual(chosen);
          expect(proof).toBe('optimal');
          improvedByPrices += Number(searches > 4);
        }),
        { seed: RUNS, numRuns: (goal === 'total' ? 100 : 40) * RUNS, endOnFailure: true },
      );
      if (bipartite) expect(improvedByPrices).toBeGreaterThan(5);
    },
  );

  test('stable leaves no two nodes that would both rather have each other', async () => {
    await fc.assert(
      fc.asyncProperty(markets(bipartite), async (market) => {
        const choices = choicesOf(market);
        const { chosen } = await assigned(market, { goal: 'stable', depth: 1 });
        expectFeasible(chosen, choices);
        const wants = (id, score) =>
          loadOf(chosen, id) < choices.max.get(id) ||
          chosen.some(([a, b, held]) => (a === id || b === id) && held < score);
        const others = choices.pairs.filter((pair) => !chosen.map(keyOf).includes(keyOf(pair)));
        expect(others.filter(([a, b, score]) => wants(a, score) && wants(b, score))).toEqual([]);
        expect((await assigned(reversed(market), { goal: 'stable', depth: 1 })).chosen).toEqual(chosen);
      }),
      { seed: RUNS, numRuns: 100 * RUNS, endOnFailure: true },
    );
  });
});

test('roommates too many to hold every pair are as many as can be, and within 1% of the best sum', async () => {
  await fc.assert(
    fc.asyncProperty(
      models,
      rowOptions,
      fc.integer({ min: 51, max: 140 }),
      fc.nat(),
      async (model, options, size, seed) => {
        const market = { left: inventRows(seed, size, options), model };
        const [near, exact] = [await assigned(market, { depth: 1 }), await assigned(market, {})];
        expect([near.proof, exact.proof]).toEqual(['near', 'optimal']);
        expect(near.chosen).toHaveLength(exact.chosen.length);
        expect(sumOf(near.chosen)).toBeGreaterThanOrEqual(0.99 * sumOf(exact.chosen));
      },
    ),
    { seed: RUNS, numRuns: 25 * RUNS, endOnFailure: true },
  );
});

test('any number of threads gives the same pairs', async () => {
  const right = inventRows(2, 900, { variety: 9 }).map((row) => ({ ...row, id: `r${row.id}` }));
  const market = {
    left: inventRows(1, 3600, { variety: 9 }),
    right,
    model: { fields: [FIELDS[0], FIELDS[3], FIELDS[7]] },
    max: new Map(right.map(({ id }) => [id, 4])),
  };
  const { chosen } = await assigned(market, {});
  expect(chosen.length).toBeGreaterThan(3500);
  expect((await assigned(reversed(market), {}, { threads: 3, inline: false })).chosen).toEqual(chosen);
});

describe('a small market', () => {
  const node = (id, office, topic) => ({ id, office, topic });
  const market = {
    left: [
      ...['a', 'b', 'c'].map((id) => node(id, 'north', 'law')),
      node('far', 'south', 'law'),
      node('unlike', 'north', 'art'),
      node('barred', 'east', 'law'),
    ],
    right: [node('x', 'north', 'law'), node('y', 'east', 'law')],
    model: { fields: [{ column: 'topic', compare: 'category' }], rules: [{ rule: 'same', column: 'office' }] },
    exclusions: [['barred', 'y']],
    kept: [['a', 'x']],
  };

  test('says what keeps each place open, and how many places would fill them', async () => {
    const { open, fillingRightMax, firstChoices } = await assigned(market, { triesRightMax: true });
    expect(Object.fromEntries(open)).toEqual({
      b: [{ cause: 'full' }],
      c: [{ cause: 'full' }],
      far: [{ cause: 'rule', rule: 'same office' }],
      unlike: [{ cause: 'threshold' }],
      barred: [{ cause: 'excluded' }],
    });
    expect({ fillingRightMax, firstChoices }).toEqual({ fillingRightMax: 3, firstChoices: 1 });
  });

  test('gives each of several open places its own obstacle', async () => {
    const { open } = await assigned({ ...market, max: new Map([['b', 3]]) }, {});
    expect(open.get('b').map(({ cause }) => cause)).toEqual(['full', 'rule', 'no-partners']);
  });
});

test('the odd one out joins the pair with which it scores best, if all three accept each other', async () => {
  const left = Object.entries({ a: 10, b: 11, c: 30, d: 31, odd: 15 }).map(([id, age]) => ({ id, age: String(age) }));
  const model = { fields: [{ column: 'age', compare: 'number', scale: 100 }] };
  const joinedBy = async (exclusions) => {
    const { chosen, open } = await assigned({ left, model, exclusions }, { makesTrios: true });
    return [
      chosen
        .map(keyOf)
        .filter((key) => key.includes('odd'))
        .sort(),
      [...open.keys()],
    ];
  };
  const bars = (...ids) => ids.map((id) => ['odd', id]);
  expect(await joinedBy([])).toEqual([['a odd', 'b odd'], []]);
  expect(await joinedBy(bars('a'))).toEqual([['c odd', 'd odd'], []]);
  expect(await joinedBy(bars('a', 'c'))).toEqual([[], ['odd']]);
});
