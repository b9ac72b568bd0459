import { expect, test } from 'vitest';
import { describeOnBothDatabases } from '../support/databases.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

describeOnBothDatabases('rounds of edits', (databases) => {
  const store = storeForSuite(databases);

  test('leave no deleted values, no staging and, in the end, no deleted ids', async () => {
    const group = await TestGroup.create(store, PLAIN, people(40));
    const [warm, stale] = [group.parts(), group.parts()];
    await group.cycle({}, stale);
    await group.remove('n1');
    await group.cycle({}, warm);
    const traces = () =>
      group.sql(
        `select metadata, published_metadata from matchloom.taken_nodes where group_id = $1 and reference_id = 'n1'`,
      );
    expect(await traces()).toEqual([{ metadata: null, published_metadata: null }]);

    // As if many cycles had passed.
    await group.sql('update matchloom.group_states set claimed_revision = claimed_revision + 1000 where group_id = $1');
    await group.cycle({}, warm);
    expect(await traces()).toEqual([]);
    expect((await store.database.query('select from matchloom.staged_lists')).rowCount).toBe(0);

    await group.put([{ id: 'n2', age: 30 }]);
    await group.cycle({}, stale);
    expect(await group.lists()).toEqual(await group.bruteForce());
  });

  if (databases.embedded) {
    test('leave the database level, although it has no autovacuum', async () => {
      const group = await TestGroup.create(store, { ...PLAIN, topK: 30 }, people(200));
      const parts = group.parts();
      const sizes = [];
      for (let round = 0; round < 20; round++) {
        await group.put(people(20, round + 2));
        await group.cycle({}, parts);
        const { rows } = await store.database.query<{ bytes: number }>(
          `select pg_total_relation_size('matchloom.lists') + pg_total_relation_size('matchloom.staged_lists') as bytes`,
        );
        sizes.push(rows[0].bytes);
      }
      expect(Math.max(...sizes.slice(10))).toBeLessThan(1.25 * Math.max(...sizes.slice(0, 10)));
    });
  }
});
