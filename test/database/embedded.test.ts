import { randomBytes } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { openCycleParts } from '../../src/cycle/parts.js';
import { openJobs } from '../../src/jobs/jobs.js';
import { createLogger } from '../../src/telemetry/logger.js';
import { Metrics } from '../../src/telemetry/metrics.js';
import { people, PLAIN } from '../cycle/people.js';
import { until } from '../service/cluster.js';
import { describeOnEmbedded, scratchDirectories } from '../support/databases.js';
import { databaseForTest, openForTest } from './steps.js';

const treeOf = (directory: string) =>
  readdirSync(directory, { recursive: true, encoding: 'utf8' }).map((name) => join(directory, name));
const openToOthers = (directory: string) => treeOf(directory).filter((path) => statSync(path).mode & 0o077);

describeOnEmbedded('the database', (databases) => {
  const newDirectory = scratchDirectories();

  function watchSyncs() {
    const log = join(newDirectory(), 'syncs');
    vi.stubEnv('SYNC_LOG', log);
    vi.stubEnv('NODE_OPTIONS', `--require ${fileURLToPath(new URL('count-syncs.cjs', import.meta.url))}`);
    onTestFinished(() => void vi.unstubAllEnvs());
    return log;
  }

  test('is on disk when it has been made, and so is each commit when it returns; all of it is private', async () => {
    const [data, log] = [newDirectory(), watchSyncs()];
    chmodSync(data, 0o755);
    const synced = () => readFileSync(log, 'utf8').split('\n').slice(0, -1).map(Number);
    const inode = (path: string) => statSync(join(data, path)).ino;

    const database = await databaseForTest({ data });
    const made = ['', 'postgres', 'postgres/PG_VERSION', 'postgres/global/pg_control', 'postgres/base/1/1259'];
    expect(synced()).toEqual(expect.arrayContaining(made.map(inode)));

    const { rows } = await database.query('select pg_walfile_name(pg_current_wal_lsn()) as name');
    const wal = inode(`postgres/pg_wal/${rows[0].name as string}`);
    for (let commit = 0; commit < 5; commit++) {
      writeFileSync(log, '');
      await database.query('table matchloom.domains');
      await database.transaction((session) =>
        session.query('insert into matchloom.domains (name) values ($1)', [`d${commit}`]),
      );
      expect(synced()).toEqual([wal]);
    }
    expect(openToOthers(data)).toEqual([]);
    expect(statSync(data).mode & 0o777).toBe(0o755);
  });

  test('is made private where an earlier version left it open to all', async () => {
    const { data } = await databases.create();
    writeFileSync(join(data, 'lock'), '');
    for (const path of [data, ...treeOf(data)]) chmodSync(path, statSync(path).isDirectory() ? 0o755 : 0o644);
    const group = (await openForTest({ data, chunkSize: 10 })).group('g');
    await group.import({ left: people(40), model: PLAIN });
    const seen = new Set<string>();
    await group.cycle({ onProgress: () => openToOthers(data).forEach((path) => seen.add(path)) });
    expect([...seen, ...openToOthers(data)]).toEqual([]);
  });

  test('reopens when a failed sync has ended it, with what was committed, and the schedule goes on', async () => {
    const settings = resolveSettings({ ...(await databases.create()), threads: 1, interval: 1 }, {});
    const log = watchSyncs();
    const database = await databaseForTest(settings);
    const parts = {
      ...openCycleParts(database, settings),
      logger: createLogger('silent'),
      metrics: new Metrics(settings),
    };
    const jobs = await openJobs(parts);
    onTestFinished(() => jobs.stop());
    await jobs.start({ schedule: true });
    await database.query(`insert into matchloom.domains (name) values ('kept')`);

    const dying = database.transaction(async (session) => {
      await session.query(`insert into matchloom.domains (name) values ('lost')`);
      writeFileSync(`${log}.fail`, '');
      await session.query('select pg_switch_wal()');
    });
    await expect(dying).rejects.toMatchObject({ name: 'TransientError', code: 'embedded-database-failed' });

    expect((await database.query('select name from matchloom.domains')).rows).toEqual([{ name: 'kept' }]);
    await database.query(
      `with g as (insert into matchloom.groups (domain_id, name, model) select id, 'g', '{"fields":[]}' from matchloom.domains returning id)
       insert into matchloom.nodes (group_id, reference_id, metadata) select id, n::text, '{}' from g, generate_series(1, 5) n`,
    );
    await until(async () => (await database.query(`select from matchloom.cycles where status = 'published'`)).rowCount);
  });

  test('stays level although it is written to with no cycles', async () => {
    const { data } = await databases.create();
    const database = await databaseForTest({ data });
    await database.query(
      `with d as (insert into matchloom.domains (name) values ('d') returning id),
       g as (insert into matchloom.groups (domain_id, name) select id, 'g' from d returning id)
       insert into matchloom.nodes (group_id, reference_id, metadata) select id, n::text, '{}' from g, generate_series(1, 20) n`,
    );
    const sizes = [];
    for (let round = 0; round < 3; round++) {
      // About 70 MB of log. Random bytes do not compress.
      for (let write = 0; write < 7; write++)
        await database.query(`update matchloom.nodes set metadata = jsonb_build_object('photo', $1::text)`, [
          randomBytes(360_000).toString('base64'),
        ]);
      const isTidy = `select from pg_control_checkpoint(), matchloom.upkeep
        where redo_lsn >= vacuumed_at and pg_current_wal_lsn() - vacuumed_at < 64 * 2 ^ 20`;
      await until(async () => (await database.query(isTidy)).rowCount);
      sizes.push(treeOf(data).reduce((sum, path) => sum + statSync(path).size, 0));
    }
    expect(sizes[2] - sizes[0]).toBeLessThan(70e6);
    expect((await database.query('select from matchloom.changes')).rowCount).toBeLessThan(20 * 8);
  });
});
