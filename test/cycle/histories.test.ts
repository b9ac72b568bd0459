import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Model } from '../../src/model/model.js';
import { describeOnBothDatabases } from '../support/databases.js';
import { metadata, MODELS, people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const NODES = 60;
const id = fc.noBias(fc.nat(NODES + 5)).map((n) => `n${n}`);
const side = fc.constantFrom('left', 'right');

const edit = fc.oneof(
  { weight: 4, arbitrary: fc.record({ does: fc.constant('put'), id, side, metadata }) },
  { weight: 3, arbitrary: fc.record({ does: fc.constantFrom('remove', 'return', 'change side'), id, side }) },
  {
    weight: 5,
    arbitrary: fc.record({
      does: fc.constantFrom('exclude', 'exclude both ways', 'reference', 'matched', 'allow', 'expire'),
      nth: fc.nat(),
    }),
  },
);
type Edit = typeof edit extends fc.Arbitrary<infer Value> ? Value : never;

async function apply(group: TestGroup, edit: Edit) {
  if (edit.does === 'put') return group.put([{ id: edit.id, ...edit.metadata }], edit.side);
  if (edit.does === 'remove') return group.remove(edit.id, edit.side);
  if ('id' in edit) {
    await group.remove(edit.id, edit.side);
    const otherSide = edit.side === 'left' ? 'right' : 'left';
    return group.put(
      [{ ...people(1, edit.id.length)[0], id: edit.id }],
      edit.does === 'return' ? edit.side : otherSide,
    );
  }
  // A pair that is listed, or one that is barred: any other would change nothing.
  const pairs = await group.sql(
    edit.does === 'allow' || edit.does === 'expire'
      ? 'select reference_id a, matched_reference_id b from matchloom.exclusions where group_id = $1 order by 1, 2'
      : `select reference_id a, matched_reference_id b from matchloom.potential_matches where group_id = $1 and side = 'left' order by 1, 2`,
  );
  if (pairs.length === 0) return undefined;
  const { a, b } = pairs[edit.nth % pairs.length];
  if (edit.does === 'reference' || edit.does === 'matched') return group.exclude(a, b, edit.does, '2999-01-01');
  if (edit.does === 'expire') return group.exclude(a, b, 'both', '2001-01-01');
  if (edit.does === 'exclude both ways') await group.exclude(b, a);
  return edit.does === 'allow' ? group.allow(a, b) : group.exclude(a, b);
}

describeOnBothDatabases('a history of edits', (databases) => {
  const store = storeForSuite(databases);

  async function groupOf(model: Model) {
    const group = await TestGroup.create(store, model, people(NODES));
    await group.put(people(NODES, 2), 'right');
    await group.cycle();
    return group;
  }

  const cases = MODELS.flatMap((model, n) =>
    (['symmetric', 'bipartite'] as const).map((matchType) => ({ n, matchType, model: { ...model, matchType } })),
  );

  // Each database runs every model, and both match types.
  const ownCases = cases.filter(({ n }, index) => (n + index) % 2 === Number(databases.embedded));

  /** A rebuilt copy, since a full cycle of the group itself would refill the spares that a long history uses up. */
  async function expectSameAsRebuilt(group: TestGroup) {
    const exported = await group.exported();
    expect(exported).toBe(await (await group.rebuilt()).exported());
    const { left, right } = await group.bruteForce();
    expect(exported).toBe([...left, ...right].map((row) => `${(row as unknown[]).join()}\n`).join(''));
  }

  test.each(ownCases)(
    'exports a full cycle, and brute force, after each: model $n, $matchType',
    async ({ n, model }) => {
      const group = await groupOf(model);
      // Two warm processes, which must each catch up with what the others publish, and a new one each time.
      const warm = [group.parts(), group.parts({ chunkSize: 7, fetchBatchSize: 11 })];
      const round = fc.record({ edits: fc.array(edit, { minLength: 1, maxLength: 4 }), process: fc.nat(2) });
      const kinds = [];
      for (const { edits, process } of fc.sample(round, { numRuns: 10, seed: n + (databases.embedded ? 100 : 0) })) {
        for (const each of edits) await apply(group, each);
        kinds.push((await group.cycle({}, warm[process])).kind);
        await expectSameAsRebuilt(group);
      }
      expect(await group.lists()).toEqual(await group.bruteForce());
      expect(kinds).toContain('incremental');
      expect(await group.cycle({ full: true }, warm[0])).toMatchObject({ kind: 'full', listsWritten: 0 });
    },
  );

  test('under a frozen fit with text, leaves nothing for a full cycle to change', async () => {
    const group = await groupOf({
      topK: 3,
      matchType: 'bipartite',
      fields: [
        { column: ['about', 'city'], compare: 'text' },
        { column: 'age', compare: 'number' },
      ],
    });
    for (const edits of fc.sample(fc.array(edit, { minLength: 1, maxLength: 3 }), { numRuns: 5, seed: 1 })) {
      for (const each of edits) await apply(group, each);
      await group.cycle();
      const repaired = await group.exported();
      expect(await group.cycle({ full: true })).toMatchObject({ kind: 'full', listsWritten: 0 });
      expect(await group.exported()).toBe(repaired);
    }
  });

  test('gives brute force through changes of the model, and of the match type', async () => {
    const group = await groupOf({ ...PLAIN, matchType: 'symmetric' });
    const parts = group.parts();
    const edits = fc.sample(edit, { numRuns: 2 * cases.length, seed: 2 });
    for (const { model } of ownCases.toReversed()) {
      await apply(group, edits.pop()!);
      await group.setModel(model);
      expect((await group.cycle({}, parts)).kind).toBe('full');
      await apply(group, edits.pop()!);
      await group.cycle({}, parts);
      await expectSameAsRebuilt(group);
    }
  });

  test('refills a list whose spares have run out', async () => {
    const group = await groupOf({ ...PLAIN, topK: 1, matchType: 'symmetric' });
    const parts = group.parts();
    for (let round = 0; round < 25; round++) {
      const [best] = await group.sql(
        `select matched_reference_id as id from matchloom.potential_matches where (group_id, side, reference_id) = ($1, 'left', 'n7')`,
      );
      await group.remove(best.id);
      expect((await group.cycle({}, parts)).kind).toBe('incremental');
    }
    expect(await group.lists()).toEqual(await group.bruteForce());
  });
});
