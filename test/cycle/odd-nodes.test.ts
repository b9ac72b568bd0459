import { expect, test } from 'vitest';
import { LIMITS } from '../../src/core/limits.js';
import type { Model } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { people, PLAIN } from './people.js';
import { type Row, storeForSuite, TestGroup } from './test-group.js';

/** Short names, which jsonb puts before the group's own. */
const WIDE = Object.fromEntries(Array.from({ length: LIMITS.columns }, (_, n) => [`0${n.toString(36)}`, `v${n}`]));

describeOnPostgres('odd nodes and unread columns', (databases) => {
  const store = storeForSuite(databases);

  /** Each batch is claimed by a cycle of its own, which fixes the order in which they load. */
  async function loadedInOrder(model: Model, batches: Row[][]) {
    const group = await TestGroup.create(store, { fields: [] });
    for (const rows of batches) {
      await group.put(rows);
      await group.cycle();
    }
    await group.setModel(model);
    const parts = group.parts();
    const { notes } = await group.cycle({}, parts);
    const { snapshot } = (await parts.snapshots.take(group.id))!;
    return { lists: await group.lists(), columns: [...snapshot.nodes.left.columns.keys()].sort(), notes };
  }

  test.each([
    ['written', PLAIN, 60],
    ['inferred', { topK: 3 }, 60],
    ['inferred from many nodes', { topK: 3 }, 1100],
  ])('a node with 2,000 columns changes nothing under a model that is %s, first or last', async (_, model, count) => {
    const [odd, ...others] = people(count);
    const plain = await loadedInOrder(model, [[odd, ...others]]);
    const first = await loadedInOrder(model, [[{ ...odd, ...WIDE }], others]);
    const last = await loadedInOrder(model, [others, [{ ...odd, ...WIDE }]]);
    expect(plain.lists.left.length).toBeGreaterThan(2 * count);
    for (const { lists, columns } of [first, last])
      expect({ lists, columns }).toEqual({ lists: plain.lists, columns: plain.columns });
    expect(first.notes.some(({ code }) => code === 'rare-columns')).toBe(model !== PLAIN);
  });

  test('a wish holds on a node that is past the limits of columns and depth', async () => {
    const model: Model = { fields: [], rules: [{ rule: 'between', column: 'age', max: 'oldest_wanted' }] };
    const deep = JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`);
    const rows = [
      { id: 'odd', ...WIDE, deep, age: 30, oldest_wanted: 40 },
      { id: 'young', age: 35 },
      { id: 'old', age: 70 },
    ];
    const group = await TestGroup.create(store, model, rows);
    await group.cycle();
    expect((await group.library().matches('odd')).matches).toMatchObject([{ referenceId: 'young' }]);
  });

  test.each(['warm', 'new'])(
    'a %s process searches no list for a column that the model does not read',
    async (process) => {
      const group = await TestGroup.create(store, PLAIN, people(300));
      const warm = group.parts({ fetchBatchSize: 70 });
      const cycle = () => group.cycle({}, process === 'warm' ? warm : group.parts({ fetchBatchSize: 70 }));
      const see = (time: number, ids = '%') =>
        group.sql(
          `update matchloom.nodes set metadata = metadata || jsonb_build_object('last_seen', $2::integer) where group_id = $1 and reference_id like $3`,
          time,
          ids,
        );
      await cycle();

      await see(1, 'n1');
      expect(await cycle()).toMatchObject({ nodesChanged: 1, listsSearched: 0, listsWritten: 0 });
      await see(2);
      expect(await cycle()).toMatchObject({
        kind: 'incremental',
        nodesChanged: 300,
        listsSearched: 0,
        listsWritten: 0,
      });

      await see(3);
      await group.put([{ id: 'n299', age: 21, city: 'Lima' }, { id: 'bare' }]);
      await group.remove('n7');
      expect(await cycle()).toMatchObject({ kind: 'incremental', listsSearched: 2 });
      expect(await group.lists()).toEqual(await group.bruteForce());

      await group.put(people(300, 2));
      expect(await cycle()).toMatchObject({ kind: 'full' });
      expect(await group.lists()).toEqual(await group.bruteForce());
    },
  );

  test('an inferred model tells of a column that came after its fit', async () => {
    const group = await TestGroup.create(store, {}, people(40));
    await group.cycle();
    await group.put([{ ...people(1)[0], pet: 'cat' }]);
    expect((await group.cycle()).notes).toContainEqual(
      expect.objectContaining({ code: 'new-columns', message: expect.stringContaining('"pet"') }),
    );
  });

  test('a wish that comes under a misspelt name after the fit is told of', async () => {
    const model: Model = { ...PLAIN, rules: [{ rule: 'between', column: 'age', max: 'oldest' }] };
    const group = await TestGroup.create(
      store,
      model,
      people(40).map((row) => ({ ...row, oldest: 90 })),
    );
    await group.cycle();
    await group.put([{ ...people(1)[0], oldets: 30, pet: 'cat' }]);
    expect((await group.cycle()).notes).toMatchObject([
      { code: 'new-columns', message: expect.stringContaining('"oldets"') },
    ]);
  });

  test('one vector of 100,000 numbers among blanks is refused before its memory is taken', async () => {
    const model: Model = { fields: [...PLAIN.fields!, { column: 'embedding', compare: 'vector' }] };
    const group = await TestGroup.create(store, model, [
      ...people(2000),
      { id: 'odd', embedding: Array(100_000).fill(1) },
    ]);
    const parts = group.parts({ memoryBudget: 256 });
    const before = process.resourceUsage().maxRSS;
    await expect(group.library(parts).search({ age: 30 })).rejects.toMatchObject({ code: 'out-of-memory' });
    await expect(group.cycle({}, parts)).rejects.toMatchObject({
      code: 'out-of-memory',
      problem: expect.stringContaining('100000'),
    });
    expect(process.resourceUsage().maxRSS - before).toBeLessThan(256 * 1024);
  });

  test('pages of large nodes end by bytes, and miss none', async () => {
    const rows = people(40).map((row, n) => ({ ...row, about: n % 4 === 0 ? '' : `${n} `.padEnd(400_000, 'x') }));
    const group = await TestGroup.create(store, PLAIN, rows);
    const library = group.library();
    const ids: string[] = [];
    for (let cursor: string | null | undefined; cursor !== null;) {
      const { items, next } = await library.nodes({ limit: 1000, cursor });
      expect(items.reduce((sum, { metadataJson }) => sum + metadataJson.length, 0)).toBeLessThan(
        LIMITS.pageBytes + LIMITS.nodeBytes,
      );
      ids.push(...items.map(({ referenceId }) => referenceId));
      cursor = next;
    }
    expect(ids).toEqual(rows.map(({ id }) => id).sort());

    // The changes of a repair, and those that are pending, come in several pages too.
    await group.cycle();
    await group.put(rows.slice(0, 15).map((row) => ({ ...row, age: 99 })));
    expect(await library.explainEmpty('n1')).toMatchObject({ partners: 39 });
    expect(await group.cycle()).toMatchObject({ kind: 'incremental' });
    expect(await group.lists()).toEqual(await group.bruteForce());
  });
});
