import { expect, test } from 'vitest';
import { describeOnPostgres } from '../support/databases.js';
import { at, lostConnection } from './faults.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const SECRETS = { age: 'zzsecret-age', city: 'zzsecret-city', tags: 'zzsecret-tag|a', about: 'zzsecret words here' };

describeOnPostgres('a node that is deleted', (databases) => {
  const store = storeForSuite(databases);

  async function tablesHoldingSecrets() {
    const { rows } = await store.database.query<{ name: string }>(
      `select tablename as name from pg_tables where schemaname = 'matchloom'
       and query_to_xml(format('select t::text from matchloom.%I t', tablename), false, false, '')::text ilike '%zzs%' order by 1`,
    );
    return rows.map(({ name }) => name);
  }

  test.each([
    ['a written model', { ...PLAIN, fields: [...PLAIN.fields!, { column: 'about', compare: 'text' as const }] }],
    ['an inferred model', {}],
  ])('leaves no value in any table after the next cycle, under %s', async (_, model) => {
    const group = await TestGroup.create(store, model, [...people(60), { id: 'gone', ...SECRETS }]);
    await group.cycle();
    await expect(group.cycle({ full: true, strict: true })).rejects.toThrow(SECRETS.age);
    expect(await tablesHoldingSecrets()).toEqual(['cycles', 'nodes', 'taken_nodes']);

    await group.remove('gone');
    await group.cycle();
    expect(await tablesHoldingSecrets()).toEqual([]);
    expect((await group.cycles())[0].notes).toContainEqual(expect.objectContaining({ code: 'values-unread' }));
  });

  test('leaves the words that quote no value, and a new node leaves them all', async () => {
    const group = await TestGroup.create(store, PLAIN, [...people(20), { id: 'odd', age: 'old' }]);
    await group.cycle();
    await expect(group.cycle({}, group.parts({}, { onStep: at('publish', lostConnection) }))).rejects.toThrow('Lost.');
    await group.put([{ id: 'new' }]);
    await group.cycle();
    expect(JSON.stringify((await group.cycles())[0].notes)).toContain('old');
    await group.remove('odd');
    await group.cycle();
    expect((await group.cycles())[1].error).toContain('Lost.');
  });
});
