import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Model } from '../../src/model/model.js';
import { describeOnPostgres } from '../support/databases.js';
import { FIELDS, inventRows, models, RULES, withSides } from '../support/invented-rows.js';
import { type Row, storeForSuite, TestGroup } from './test-group.js';

type Entry = [owner: string, partner: string, score: number, rank: number];

/** Brute force would fit a text's statistics anew, so it is no oracle for a repair with one. */
const hasText = ({ fields = [] }: Model) => fields.some(({ compare }) => compare === 'text');

/** Between them, every field and every rule, some of those inside another. */
const EVERY_KIND = RULES.map((rule, n) => ({
  topK: 3,
  fields: [FIELDS[n], { ...FIELDS[FIELDS.length - 1 - (n % 8)], ifBlank: 0.4 }],
  rules: [[rule, { rule: 'any', rules: [rule, RULES[n - 1]] }, { rule: 'none', rules: [rule] }][n < 11 ? n % 3 : 0]],
}));
const CASES = [...EVERY_KIND, ...fc.sample(models, { numRuns: 8, seed: 14 })].map((drawn, seed) => {
  const matchType = seed % 2 === 0 ? 'symmetric' : 'bipartite';
  return { seed, model: { ...withSides(drawn, matchType === 'bipartite'), matchType } as Model };
});

describeOnPostgres('a stored group under a drawn model', (databases) => {
  const store = storeForSuite(databases);

  test.each(CASES)('equals brute force, and explains itself: model $seed', async ({ seed, model }) => {
    const partnerSide = model.matchType === 'bipartite' ? 'right' : 'left';
    const rows = (draw: number): Row[] => inventRows(100 * draw + seed, 40);
    const group = await TestGroup.create(store, model, rows(0));
    if (partnerSide === 'right') await group.put(rows(1), 'right');
    const parts = group.parts({ threads: 1, chunkSize: 20 }, { shareChunks: group.sharedWithWorker() });
    await group.cycle({}, parts);
    expect(await group.lists()).toEqual(await group.bruteForce());

    await group.put(rows(2).slice(5, 8));
    await group.put([{ ...rows(3)[0], id: 'new' }], partnerSide);
    await group.remove('n9', partnerSide);
    await group.exclude('n10', 'n11');
    const { kind } = await group.cycle({}, parts);
    expect(kind).toBe('incremental');
    const library = group.library(parts);
    expect(await library.verify()).toMatchObject({ ok: true });
    if (hasText(model)) return;
    expect(await group.lists()).toEqual(await group.bruteForce());

    const { matches } = await library.matches('n0', { explain: true });
    for (const { score, fields = [] } of model.fields!.length > 0 ? matches : [])
      expect(fields.reduce((sum, { share }) => sum + share, 0)).toBeCloseTo(score, 5);

    group.model = { ...model, topK: 1000, threshold: -1 };
    const eligible = ((await group.bruteForce()).left as Entry[]).filter(([owner]) => owner === 'n0');
    for (const other of ['n1', 'n2', 'n5']) {
      const { verdict, brokenRules } = await library.explain('n0', other);
      const isEligible = eligible.some(([, partner]) => partner === other);
      expect([verdict === 'rule', brokenRules.length > 0]).toEqual([!isEligible, !isEligible]);
    }
    const { partners, byRule } = await library.explainEmpty('n0');
    expect(byRule.reduce((left, { count }) => left - count, partners)).toBe(eligible.length);

    // Ties go by the owner's id, which a visitor lacks.
    if (partnerSide === 'left') await group.remove('n0');
    const found = await library.search(rows(0)[0]);
    expect(found.map(({ score }) => score)).toEqual(matches.map(({ score }) => score));
  });
});
