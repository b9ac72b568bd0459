import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { describeOnBothDatabases } from '../support/databases.js';
import { at, intercepted } from './faults.js';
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

  test('leave nothing that was staged as its group was dropped', async () => {
    await store.database.query(`insert into matchloom.staged_chunks values (gen_random_uuid(), '', 0, 1, 1);
      insert into matchloom.staged_lists values (1, 1, 0, '', '')`);
    await (await TestGroup.create(store, PLAIN, people(5))).cycle();
    expect((await store.database.query('select from matchloom.staged_lists')).rowCount).toBe(0);
  });

  if (databases.embedded) {
    test('are claimed in slices when they are many, and those written between are not lost', async () => {
      const rows = Array.from({ length: 4100 }, (_, n) => ({ id: `n${n}`, city: `c${n >> 1}` }));
      const group = await TestGroup.create(store, { fields: [], rules: [{ rule: 'same', column: 'city' }] }, rows);
      let between: Promise<unknown> | undefined;
      let isClaiming = false;
      const onStep = at('claim', () => (isClaiming = true));
      const database = intercepted(store.database, (call) => {
        if (isClaiming && call === 'commit') between ??= group.remove('n0');
      });
      expect(await group.cycle({}, group.parts({}, { database, onStep }))).toMatchObject({
        nodes: 4099,
        matchesWritten: 4098,
      });
      await between;
    });

    test('leave the database level, although it has no autovacuum', async () => {
      const group = await TestGroup.create(store, PLAIN);
      const sizes = [];
      for (let round = 0; round < 12; round++) {
        // Random bytes do not compress.
        await group.put(people(40).map((row) => ({ ...row, photo: randomBytes(40_000).toString('base64') })));
        await group.cycle();
        const size = 'select pg_database_size(current_database()) as bytes';
        sizes.push((await store.database.query<{ bytes: number }>(size)).rows[0].bytes);
      }
      expect(Math.max(...sizes.slice(6))).toBeLessThan(1.25 * Math.max(...sizes.slice(0, 6)));
    });
  }
});
