import { describe, expect, onTestFinished, test } from 'vitest';
import { JobEngine } from '../../src/jobs/engine.js';
import { resolveSettings, type Settings } from '../../src/core/settings.js';
import { openDatabase } from '../../src/store/open-database.js';
import { createLogger } from '../../src/telemetry/logger.js';
import { describeOnPostgres } from '../support/databases.js';
import { Cluster, until, type ServiceProcess } from './cluster.js';

const NODES = 360;
const CHUNKS = 12;

describeOnPostgres('workers', (databases) => {
  /** The group `large` waits for its first cycle. Its twin, in a paused domain, has had one in a single process. */
  async function clusterWithLargeGroup(settings: Partial<Settings> = {}) {
    const cluster = await Cluster.create(databases, {
      chunkSize: NODES / CHUNKS,
      shareAbove: 0,
      logLevel: 'debug',
      ...settings,
    });
    await cluster.addGroups(['default', 'twin'], ['large'], NODES);
    await cluster.loom.domains.pause('twin');
    await cluster.loom.group('large', { domain: 'twin' }).cycle();
    const exported = async (domain: string) => {
      let text = '';
      for await (const list of cluster.loom.group('large', { domain }).export()) text += JSON.stringify(list);
      return text;
    };
    return {
      cluster,
      expectListsOfOneProcess: async () => {
        await cluster.published(1, `domain = 'default'`);
        expect(await exported('default')).toBe(await exported('twin'));
        expect(await exported('default')).toContain(`"n${NODES - 1}"`);
      },
    };
  }

  const leaderOf = (processes: ServiceProcess[]) =>
    until(() => processes.find((process) => process.lines('cycle-shared').length > 0));

  const savesWaiting = (cluster: Cluster, count: number) =>
    until(
      async () =>
        (await cluster.sql(`select from pg_locks where locktype = 'advisory' and not granted`)).length >= count,
    );

  test('two share one cycle, and the lists equal those of one, byte for byte', async () => {
    const { cluster, expectListsOfOneProcess } = await clusterWithLargeGroup();
    const open = await cluster.gate();
    await cluster.loom.domains.pause('default');
    const both = await Promise.all([cluster.start('serve'), cluster.start('worker')]);
    await cluster.loom.domains.resume('default');
    const leader = await leaderOf(both);
    const other = both.find((process) => process !== leader)!;
    await other.logged('cycle-joined');
    // The leader has at most three chunks in hand.
    await savesWaiting(cluster, 4);
    open();

    await expectListsOfOneProcess();
    const [cycle] = await cluster.cycles(`domain = 'default'`);
    const left = await other.logged('cycle-left');
    expect(left).toMatchObject({ cycleId: cycle.id, groupId: cycle.group_id, domainId: expect.any(String) });
    expect(left.chunks).toBeGreaterThan(0);
    expect(cycle.lists_searched).toBeGreaterThan(0);
    await until(async () => (await cluster.sql('select from matchloom.job')).length === 0);
  });

  test('a cycle outlives a SIGKILL of its leader, twice, and keeps the chunks that were saved', async () => {
    const { cluster, expectListsOfOneProcess } = await clusterWithLargeGroup({ leaseTimeout: 3 });
    const open = await cluster.gate('staged_chunks', 'new.chunk in (5, 6)');
    let leader = await cluster.start('serve');
    // A successor starts only just before the kill, or on a busy machine it could take over from a leader that lives.
    for (let kills = 0; kills < 2; kills++) {
      await leader.logged('cycle-shared');
      await until(async () => (await cluster.sql('select from matchloom.staged_chunks')).length > 0);
      const successor = await cluster.start('worker');
      await leader.signal('SIGKILL').ended;
      leader = successor;
    }
    expect((await leader.logged('cycle-shared')).chunks).toBeLessThan(CHUNKS);
    open();

    await expectListsOfOneProcess();
    const cycles = await cluster.cycles(`domain = 'default'`);
    expect(cycles.map(({ status }) => status)).toEqual(['failed', 'failed', 'published']);
    expect(cycles[0].error).toContain('died');
  });

  test('a cycle outlives a SIGKILL of a worker that has some of its chunks', async () => {
    const { cluster, expectListsOfOneProcess } = await clusterWithLargeGroup();
    const open = await cluster.gate();
    await (await cluster.start('serve')).logged('cycle-shared');
    const worker = await cluster.start('worker');
    await savesWaiting(cluster, 4);
    await worker.signal('SIGKILL').ended;
    open();

    await expectListsOfOneProcess();
    expect(await cluster.cycles(`domain = 'default'`)).toHaveLength(1);
  });

  test('one that is paused is replaced, and cannot write when it resumes', async () => {
    const { cluster } = await clusterWithLargeGroup({ leaseTimeout: 3 });
    const open = await cluster.gate();
    const paused = await cluster.start('serve');
    await savesWaiting(cluster, 2);
    paused.signal('SIGSTOP');
    // Its lists would now be wrong.
    await cluster.sql(`update matchloom.nodes set metadata = metadata || '{"age": 35}' where reference_id like 'n1%'`);
    open();
    await cluster.start('worker');
    await cluster.published(1, `domain = 'default'`);
    // The first cycle may only have finished the interrupted one.
    await until(async () => (await cluster.loom.group('large').status()).pendingChanges === 0);
    const written = () => cluster.sql('select xmin::text, * from matchloom.lists order by slot');
    const before = await written();

    await paused.signal('SIGCONT').logged('lease-lost');
    expect(await written()).toEqual(before);
    expect((await cluster.cycles(`domain = 'default'`))[0].status).toBe('failed');
    expect((await cluster.loom.group('large').verify()).differences).toEqual([]);
    expect(await paused.cycle('default', 'large')).toMatchObject({ status: 'published', kind: 'idle' });
  });

  test('they outlive a crash of Postgres in mid-cycle, longer than their retries last', async () => {
    const { cluster, expectListsOfOneProcess } = await clusterWithLargeGroup({ leaseTimeout: 3 });
    await cluster.gate('staged_chunks', 'new.chunk in (5, 6)');
    const both = await Promise.all([cluster.start('serve'), cluster.start('worker', { port: 0 })]);
    await savesWaiting(cluster, 2);

    await databases.server().halt('immediate');
    await until(() => both.some((process) => process.lines('cycle-failed').length > 0));
    for (const process of both) {
      expect((await fetch(`${process.url}/healthz`)).status).toBe(200);
      expect((await fetch(`${process.url}/readyz`)).status).toBe(503);
      await process.metrics('\nmatchloom_database_up 0');
    }
    await databases.server().start();
    await until(() => cluster.sql('select').catch(() => false));

    await expectListsOfOneProcess();
    await cluster.addGroups(['default'], ['later'], 10);
    await cluster.published(1, `"group" = 'later'`);
    for (const process of both) expect(await process.signal('SIGTERM').ended).toEqual({ status: 0, stderr: '' });
  });

  test('one that starts while the database is away takes jobs once it is back', async () => {
    const settings = resolveSettings(await databases.create(), {});
    const name = new URL(settings.databaseUrl!).pathname.slice(1);
    const database = await openDatabase(settings);
    onTestFinished(() => database.close());
    const engine = await JobEngine.open(database, settings, createLogger('silent'));
    const queue = await engine.queue<string>('greetings');
    await queue.add('greeting', 'hello');
    const server = databases.server();
    await server.asSuperuser(`alter database ${name} allow_connections false`);
    await server.asSuperuser(`select pg_terminate_backend(pid, 60000) from pg_stat_activity where datname = '${name}'`);

    const taken: string[] = [];
    const worker = engine.worker<string>('greetings', 1, async ({ data }) => void taken.push(data));
    onTestFinished(() => worker.close().then(() => engine.close()));
    await expect(queue.getWaitingCount()).rejects.toThrow('Cannot reach');
    await server.asSuperuser(`alter database ${name} allow_connections true`);
    expect(await until(() => taken[0])).toBe('hello');
  });

  describe('SIGTERM', () => {
    test('saves finished chunks, takes no more work, and hands the cycle on without waiting for a lock', async () => {
      const settings = { leaseTimeout: 3600, concurrentCycles: 1, breakerFailures: 1, interval: 3600 };
      const { cluster, expectListsOfOneProcess } = await clusterWithLargeGroup(settings);
      await cluster.addGroups(['default'], ['next'], 10);
      const open = await cluster.gate('staged_chunks', 'new.chunk in (5, 6)');
      const serve = await cluster.start('serve');
      await savesWaiting(cluster, 2);

      expect(await serve.signal('SIGTERM').ended).toEqual({ status: 0, stderr: '' });
      expect(serve.log.filter(({ level }) => level === 'warn' || level === 'error')).toEqual([]);
      expect(await cluster.cycles(`domain = 'default'`)).toMatchObject([
        { group: 'large', status: 'failed', error: expect.stringContaining('stopped') },
      ]);
      open();

      const worker = await cluster.start('worker');
      expect((await worker.logged('cycle-shared')).chunks).toBeLessThanOrEqual(7);
      await cluster.published(2, `domain = 'default'`);
      await expectListsOfOneProcess();
    });

    test('ends a process whose database is away', async () => {
      const cluster = await Cluster.create(databases, { shutdownTimeout: 1 });
      const serve = await cluster.start('serve');
      await databases.server().halt();
      try {
        await serve.logged('schedule-failed');
        expect(await serve.signal('SIGTERM').ended).toEqual({ status: 0, stderr: '' });
      } finally {
        await databases.server().start();
      }
    });
  });
});
