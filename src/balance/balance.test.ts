import { describe, expect, test } from 'vitest';
import { bruteForce } from '../../test/support/brute-force.js';
import { seeded } from '../../test/support/invented-rows.js';
import { match } from '../index.js';

const TOP_K = 10;

/** Skewed values, more men than women, and a quarter of the rows mostly blank. */
function profiles(seed, count) {
  const random = seeded(seed);
  const rank = (size) => Math.floor((size + 1) ** random()) - 1;
  return Array.from({ length: count }, (_, row) => {
    const blanks = random() < 0.25 ? 0.65 : 0.1;
    const given = (value) => (random() < blanks ? '' : String(value));
    const [gender, other] = random() < 0.6 ? ['man', 'woman'] : ['woman', 'man'];
    return {
      id: `p${seed}-${row}`,
      gender,
      seeks: random() < 0.08 ? gender : other,
      age: given(18 + Math.floor(45 * random() ** 2)),
      height: given(150 + Math.floor(40 * random())),
      city: given(`c${rank(30)}`),
      job: given(`j${rank(20)}`),
      diet: given(`d${rank(5)}`),
      tags: given(Array.from({ length: 1 + rank(8) }, () => `t${rank(80)}`).join('|')),
    };
  });
}

const model = {
  topK: TOP_K,
  fields: [
    ...['city', 'job', 'diet'].map((column) => ({ column, compare: 'category' })),
    ...['age', 'height'].map((column) => ({ column, compare: 'number', scale: 30 })),
    { column: 'tags', compare: 'list' },
  ],
  rules: [{ rule: 'among', column: 'gender', wanted: 'seeks' }],
};

const listsOf = (tables, balance, options = {}) =>
  match({ ...tables, model: { ...model, balance }, threads: 1, ...options });

/** `score` is the sum of the listed pairs' scores without their allowances. */
async function exposureOf(tables, balance, side = 'left') {
  const times = new Map<string, number>(
    tables[side === 'left' && tables.right ? 'right' : 'left'].map(({ id }) => [id, 0]),
  );
  let score = 0;
  for (const { matches } of await listsOf(tables, balance, { side, explain: true })) {
    for (const { referenceId, fields } of matches) {
      times.set(referenceId, times.get(referenceId) + 1);
      score += fields.slice(0, model.fields.length).reduce((sum, { similarity }) => sum + similarity, 0);
    }
  }
  const counts = [...times.values()];
  return { score, unlisted: counts.filter((lists) => lists === 0).length / counts.length, most: Math.max(...counts) };
}

describe('balance', () => {
  test('shows nearly everyone, and nobody far too often, at little cost in score', async () => {
    const tables = { left: profiles(1, 4000) };
    const [plain, balanced] = [await exposureOf(tables, 0), await exposureOf(tables, 1)];
    expect(plain.unlisted).toBeGreaterThan(0.1);
    expect(balanced.unlisted).toBeLessThanOrEqual(0.01);
    expect(balanced.most).toBeLessThanOrEqual(5 * TOP_K);
    expect(balanced.score / plain.score).toBeGreaterThanOrEqual(0.93);
  });

  test('starves nobody on a small side, and few on a large one', async () => {
    const tables = { left: profiles(2, 2000), right: profiles(3, 800) };
    const [plain, balanced] = [await exposureOf(tables, 0), await exposureOf(tables, 1)];
    expect(plain.unlisted).toBeGreaterThan(0.03);
    expect(balanced.unlisted).toBe(0);
    expect(balanced.score / plain.score).toBeGreaterThanOrEqual(0.93);
    expect((await exposureOf(tables, 1, 'right')).unlisted).toBeLessThan(0.05);
  });

  test('is a boost of the allowances that it explains, and depends on no row order', async () => {
    const left = profiles(4, 150);
    const lists = await listsOf({ left }, 0.7, { explain: true });
    const shares = lists
      .filter(({ matches }) => matches.length > 0)
      .map(({ referenceId, matches }) => [referenceId, matches[0].fields.at(-1)] as const);
    const { label, weight } = shares[0][1];
    expect(label).toBe('balance');

    const allowances = new Map(shares.map(([id, { values }]) => [id, values['(allowance)']]));
    const boost = { column: 'allowance', compare: 'boost', from: 0, to: 1, weight };
    const rows = left.map((row) => ({ ...row, allowance: allowances.get(row.id) }));
    const entriesOf = (some) =>
      some.flatMap(({ referenceId: id, matches }) =>
        matches.map((entry) => [id, entry.referenceId, entry.score, entry.rank]),
      );
    expect(entriesOf(lists)).toEqual(bruteForce({ left: rows, model: { ...model, fields: [...model.fields, boost] } }));
    expect(entriesOf((await listsOf({ left: left.toReversed() }, 0.7)).toReversed())).toEqual(entriesOf(lists));
  });
});
