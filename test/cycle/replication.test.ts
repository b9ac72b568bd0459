import { expect, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { openDatabase } from '../../src/store/open-database.js';
import { describeOnPostgres } from '../support/databases.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

describeOnPostgres('writes that fire no ordinary trigger', (databases) => {
  const store = storeForSuite(databases);

  /** Each changes the lists of the group `g`. */
  const WRITES = (g: string) => [
    `update matchloom.nodes set metadata = '{"age": 33, "city": "Lima"}' where group_id = '${g}' and reference_id = 'n1'`,
    `update matchloom.nodes set reference_id = 'renamed' where group_id = '${g}' and reference_id = 'n2'`,
    `insert into matchloom.nodes values ('${g}', 'left', 'twin', '{"age": 33, "city": "Lima"}')`,
    `insert into matchloom.exclusions values ('${g}', 'twin', 'n1')`,
    `delete from matchloom.exclusions where group_id = '${g}'`,
    `delete from matchloom.nodes where group_id = '${g}' and reference_id = 'n3'`,
    `insert into matchloom.exclusions values ('${g}', 'n1', 'twin')`,
    'truncate matchloom.exclusions',
    'truncate matchloom.nodes',
  ];

  async function expectTakenIn(group: TestGroup) {
    await expect
      .poll(async () => (await group.library().status()).fresh, { timeout: 60_000, interval: 20 })
      .toBe(false);
    expect((await group.cycle()).kind).not.toBe('idle');
    expect(await group.lists()).toEqual(await group.bruteForce());
  }

  test('are taken in under session_replication_role = replica', async () => {
    const group = await TestGroup.create(store, PLAIN, people(30));
    await group.cycle();
    group.model = { ...PLAIN, topK: 2 };
    const newModel = `update matchloom.groups set model = '${JSON.stringify(group.model)}' where id = '${group.id}'`;
    for (const write of [newModel, ...WRITES(group.id)]) {
      await databases.server().asSuperuser(`set session_replication_role = replica; ${write}`, store.place.databaseUrl);
      await expectTakenIn(group);
    }
  });

  test('are taken in from a subscription', async () => {
    const server = databases.server();
    await server.asSuperuser('alter system set wal_level = logical');
    await server.restart();
    const place = await databases.create();
    const source = await openDatabase(resolveSettings(place, {}));
    const group = await TestGroup.create(store, PLAIN);
    await source.query(
      `with d as (insert into matchloom.domains (name) values ('default') returning id)
       insert into matchloom.groups (id, domain_id, name) select $1, id, 'source' from d`,
      [group.id],
    );
    await source.query(
      `insert into matchloom.nodes select $1, 'left', row ->> 'id', row - 'id' from jsonb_array_elements($2::text::jsonb) row`,
      [group.id, JSON.stringify(people(30))],
    );
    await source.close();

    const atSource = (sql: string) => server.asSuperuser(sql, place.databaseUrl);
    await atSource('create publication app for table matchloom.nodes, matchloom.exclusions');
    // A subscription cannot make its own slot on the server that it is on.
    await atSource(`select pg_create_logical_replication_slot('app', 'pgoutput')`);
    const url = place.databaseUrl!.replace('matchloom@', 'postgres@');
    await server.asSuperuser(
      `create subscription app connection '${url}' publication app with (create_slot = false)`,
      store.place.databaseUrl,
    );
    await expectTakenIn(group);
    for (const write of WRITES(group.id)) await atSource(write).then(() => expectTakenIn(group));
  });
});
