import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkReady } from '../../src/store/open-database.js';
import { people, PLAIN } from '../cycle/people.js';
import { Cluster, until } from '../service/cluster.js';
import { describeOnPostgres } from '../support/databases.js';
import { ask, databaseForTest, openForTest, waitingForLocks } from './steps.js';

const LOCK_NOISY_NODES = `select from matchloom.nodes where group_id = matchloom.group_id('noisy', 'g') for update`;

describeOnPostgres('neighbours', (databases) => {
  test('are served while a dozen writes wait for one lock, and the clients that leave free their connections', async () => {
    const cluster = await Cluster.create(databases, { lockTimeout: 600, poolTimeout: 600, interval: 600 });
    await cluster.addGroups(['noisy', 'quiet'], ['g'], 12);
    const serve = await cluster.start('serve');
    await cluster.published(2);
    const key = await cluster.loom.keys.create('quiet');
    await cluster.hold(LOCK_NOISY_NODES);

    const leave = new AbortController();
    const writes = Promise.allSettled(
      people(12).map(({ id }) => ask(serve, 'PUT', `noisy/groups/g/nodes/${id}`, leave.signal)),
    );
    await until(async () => (await waitingForLocks(cluster)) >= 4);
    expect(await ask(serve, 'GET', '/readyz')).toBe('200');
    expect(await ask(serve, 'PUT', 'quiet/groups/g/nodes/n1')).toBe('200');
    const headers = { authorization: `Bearer ${key.secret}` };
    expect((await fetch(`${serve.url}/v1/domains/quiet/groups/g/nodes/n1/matches`, { headers })).status).toBe(200);
    expect(await serve.cycle('quiet', 'g')).toMatchObject({ status: 'published', nodesChanged: 1 });
    expect(await waitingForLocks(cluster)).toBeLessThanOrEqual(5);

    leave.abort();
    await writes;
    await until(async () => (await waitingForLocks(cluster)) === 0);
    expect(await ask(serve, 'GET', 'noisy/groups/g/nodes/n1/matches')).toBe('200');
  });

  test('are served while ten downloads are paused, each of which still gives the lists of one moment', async () => {
    const place = await databases.create();
    const loom = await openForTest({ ...place, connections: 2, poolTimeout: 60 });
    const group = loom.group('g');
    // Long enough for a second page, and for a file.
    await group.import({ left: people(2100), model: { ...PLAIN, topK: 80 } });
    await group.cycle();
    const last = await group.matches('n999');

    const downloads = Array.from({ length: 10 }, () => group.export()[Symbol.asyncIterator]());
    for (const download of downloads) await download.next();
    await group.removeNodes([last.matches[0].referenceId]);
    await group.cycle();
    expect(readdirSync(place.data).filter((name) => name.startsWith('spool'))).toEqual([]);

    const rest = [];
    for await (const list of { [Symbol.asyncIterator]: () => downloads[0] }) rest.push(list);
    expect(rest).toHaveLength(2099);
    expect(rest.at(-1)).toMatchObject({ referenceId: 'n999', matches: last.matches });
    for (const download of downloads) await download.return?.();
  });

  test('wait no longer than the deadlines for a lock, a statement and a connection', async () => {
    const place = await databases.create();
    const database = await databaseForTest({ ...place, connections: 2, lockTimeout: 0.1, poolTimeout: 0.1 });
    const [one, other] = [database.for({ domain: 'one' }), database.for({ domain: 'other' })];
    await one.transaction(async (session) => {
      await session.query('lock matchloom.nodes');
      await expect(one.query('select')).rejects.toMatchObject({
        code: 'database-busy',
        fix: expect.stringContaining('poolTimeout'),
      });
      await expect(other.query('table matchloom.nodes')).rejects.toThrow(/lock timeout[^]*lockTimeout/);
      // With the whole pool taken.
      await other.transaction(() => checkReady(database));
    });

    const hasty = await databaseForTest({ ...place, statementTimeout: 1 });
    await expect(hasty.query('select pg_sleep(600)')).rejects.toMatchObject({ code: 'database-timeout' });
  });

  test('lose nothing to a call that is cancelled: it is rolled back, and rejects with the reason', async () => {
    const database = await databaseForTest(await databases.create());
    const leave = new AbortController();
    const sleeping = `select from pg_stat_activity where datname = current_database() and wait_event = 'PgSleep'`;
    const call = database
      .for({ signal: leave.signal })
      .transaction((session) =>
        session.query(`insert into matchloom.domains (name) values ('d'); select pg_sleep(600)`),
      )
      .catch((error) => error);
    await until(async () => (await database.query(sleeping)).rowCount === 1);
    leave.abort('left');
    expect(await call).toBe('left');
    await until(async () => (await database.query(sleeping)).rowCount === 0);
    expect((await database.query('table matchloom.domains')).rowCount).toBe(0);
  });
});
