import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import type { Group } from '../../src/index.js';
import { people, PLAIN } from '../cycle/people.js';
import { ServiceProcess, until } from '../service/cluster.js';
import { describeOnPostgres, type Place } from '../support/databases.js';
import { postgresProgram } from '../support/postgres.js';
import { databaseForTest, openForTest } from './steps.js';

const UNUSUAL = [
  `DateStyle = 'SQL, DMY'`,
  `TimeZone = 'Asia/Kathmandu'`,
  `idle_session_timeout = '1s'`,
  `idle_in_transaction_session_timeout = '1s'`,
  `default_transaction_isolation = 'repeatable read'`,
  `bytea_output = 'escape'`,
  `extra_float_digits = -10`,
  `search_path = ''`,
];

/** Writes, cycles, edits and cycles again. */
async function expectToWork(group: Group, cycle: () => Promise<unknown> = () => group.cycle()) {
  await group.import({ left: people(30), model: PLAIN });
  await cycle();
  await group.putNode('n1', { age: 21, city: 'Lima' });
  await group.removeNodes(['n2']);
  await cycle();
  expect(await group.verify({ sample: 30 })).toMatchObject({ ok: true });
  expect((await group.matches('n1')).matches).toHaveLength(3);
  const { publishedAt, ...status } = await group.status();
  expect(status).toMatchObject({ fresh: true, nodes: { left: 29 }, model: PLAIN });
  expect(Math.abs(Date.now() - publishedAt!.getTime())).toBeLessThan(600_000);
}

describeOnPostgres('matchloom works', (databases) => {
  const asSuperuser = (place: Place, sql: string) => databases.server().asSuperuser(sql, place.databaseUrl);
  const serve = (place: Place) =>
    new ServiceProcess('serve', { ...place, port: 0, threads: 1, lockTimeout: 5 }).ready();

  test('under unusual settings of its database, and a publication for all tables', async () => {
    const place = await databases.create();
    const name = new URL(place.databaseUrl!).pathname.slice(1);
    await asSuperuser(place, 'create publication everything for all tables');
    await asSuperuser(place, UNUSUAL.map((setting) => `alter database ${name} set ${setting}`).join(';'));

    const service = await serve(place);
    const database = await databaseForTest(place);
    await database.transaction(async (session) => {
      await sleep(1500);
      expect((await session.query(`select 1 / 3::float8 as third`)).rows).toEqual([{ third: 1 / 3 }]);
    });
    expect((await database.query('show transaction_isolation')).rows).toEqual([
      { transaction_isolation: 'read committed' },
    ]);
    const group = (await openForTest(place)).group('g');
    await expectToWork(group, () => service.cycle('default', 'g'));
    await group.drop();
    expect(service.log.filter(({ level }) => level !== 'info')).toEqual([]);
  });

  test('when it starts during a pg_dump', async () => {
    const place = await databases.create();
    const loom = await openForTest(place);
    await (await loom.openService({ schedule: false })).stop();
    // More than a pipe holds, so that the dump waits for its reader, with every table locked.
    await loom.group('large').import({ left: people(3000), model: PLAIN });
    await loom.domains.pause('default');
    const dump = spawn(postgresProgram('pg_dump'), ['--inserts', '--schema', 'matchloom', place.databaseUrl!]);
    onTestFinished(() => void dump.kill('SIGKILL'));
    const locked = `select from pg_locks join pg_stat_activity using (pid)
      where application_name = 'pg_dump' and relation = 'matchloom.migration'::regclass`;
    await until(async () => (await asSuperuser(place, locked)).rowCount);

    const service = await serve(place);
    await expectToWork(loom.group('g'), () => service.cycle('default', 'g'));
    expect((await asSuperuser(place, locked)).rowCount).toBe(1);
  });

  test("inside an application that has changed pg's global parsers", async () => {
    const place = await databases.create();
    for (const type of Object.values(pg.types.builtins)) {
      const parser = pg.types.getTypeParser(type);
      pg.types.setTypeParser(type, (text) => `parsed ${text}`);
      onTestFinished(() => pg.types.setTypeParser(type, parser));
    }
    const loom = await openForTest({ ...place, logLevel: 'silent' });
    const service = await loom.openService({ schedule: false });
    await service.start();
    onTestFinished(() => service.stop());
    await expectToWork(loom.group('g'), async () => {
      const { id } = await service.requestCycle('default', 'g');
      await until(async () => (await loom.group('g').getCycle(id)).status === 'published');
    });
  });
});
