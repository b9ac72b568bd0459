import { expect, onTestFinished, test } from 'vitest';
import { CopyWriter } from '../../src/store/connection/binary-copy.js';
import { TransientError } from '../../src/index.js';
import { CommandLine } from '../cli/command-line.js';
import { people, PLAIN } from '../cycle/people.js';
import { Cluster, until } from '../service/cluster.js';
import { describeOnPostgres } from '../support/databases.js';
import { postgresMajor, startPostgres } from '../support/postgres.js';
import { Relay } from './relay.js';
import { ask, databaseForTest, openForTest, waitingForLocks } from './steps.js';

/** Fails the first insert into a table as a full disk would. A sequence is not rolled back. */
const fillDiskOnce = (table: string) => `
  create sequence public.tries;
  create function public.full_disk() returns trigger language plpgsql as $$
  begin
    if nextval('public.tries') = 1 then raise 'No space left on device' using errcode = 'disk_full'; end if;
    return new;
  end $$;
  create trigger full_disk before insert on ${table} for each row execute function public.full_disk()`;

describeOnPostgres('a fault of the database', (databases) => {
  test('during a long COPY is transient, and the connection goes on', async () => {
    const database = await databaseForTest(await databases.create());
    await database.query(`create table copied (data bytea); ${fillDiskOnce('copied')}`);
    const writer = new CopyWriter();
    for (let row = 0; row < 400; row++) writer.row(1).bytes(new Uint8Array(100_000));
    const rows = writer.finish();

    const error = await database.copyIn('copied', rows).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(TransientError);
    expect(error.code).toBe('disk-full');
    await database.copyIn('copied', rows);
    expect((await database.query('select from copied')).rowCount).toBe(400);
  });

  test("during a cycle's COPY of over 4 MB gets the usual retries", async () => {
    const place = await databases.create();
    const group = (await openForTest(place)).group('g');
    await group.import({ left: people(1500), model: { ...PLAIN, topK: 1000 } });
    await databases
      .server()
      .asSuperuser(`set role matchloom; ${fillDiskOnce('matchloom.staged_lists')}`, place.databaseUrl);

    const { status, stderr } = await new CommandLine(place.data, place).run(
      'cycle g --threads 1 --chunk-size 1500 --backoff 0.01',
    );
    expect(stderr).toContain('No space left on device');
    expect(status, stderr).toBe(0);
    expect(await group.verify({ sample: 20 })).toMatchObject({ ok: true });
    expect((await group.matches('n0')).matches.length).toBeGreaterThan(500);
  });

  test('ends when its name, which led to a standby, leads to the primary again', async () => {
    const primary = databases.server();
    const cluster = await Cluster.create(databases);
    await cluster.addGroups(['d'], ['g'], 10);
    const relay = new Relay(primary.port);
    const serve = await cluster.start('serve', { databaseUrl: await relay.listen(cluster.place.databaseUrl!) });
    await cluster.published(1);
    await primary.halt();
    const standby = await startPostgres({ standbyOf: primary });
    onTestFinished(() => standby.stop());
    relay.port = standby.port;
    await primary.start();

    await until(async () => (await ask(serve, 'PUT', 'd/groups/g/nodes/n1')) === '503 database-read-only');
    expect(await ask(serve, 'GET', '/readyz')).toMatch(/^503/);
    expect(await ask(serve, 'GET', 'd/groups/g/nodes/n1/matches')).toBe('200');

    // The connections to the standby stay open.
    relay.port = primary.port;
    await until(async () => (await ask(serve, 'PUT', 'd/groups/g/nodes/n1')) === '200');
    await until(async () => (await ask(serve, 'GET', '/readyz')) === '200');
    await cluster.published(1, 'nodes_changed = 1');
  });

  test('that hangs gets 503 from reads and from /readyz, and ends with the hang', async () => {
    const cluster = await Cluster.create(databases, { connectTimeout: 2 });
    await cluster.addGroups(['d'], ['g'], 10);
    const serve = await cluster.start('serve');
    await cluster.published(1);
    const answers = () => Promise.all([ask(serve, 'GET', 'd/groups/g/nodes/n1/matches'), ask(serve, 'GET', '/readyz')]);
    expect(await answers()).toEqual(['200', '200']);

    const thaw = await databases.server().freeze();
    expect(await answers()).toEqual(['503 database-unreachable', '503 database-unreachable']);
    thaw();
    await until(async () => (await answers()).join() === '200,200');
    await serve.call('PUT', 'd/groups/g/nodes/n1', { metadata: { age: 99 } });
    await cluster.published(1, 'nodes_changed = 1');
  });

  test('that hangs lets an import stop on SIGTERM, with nothing written', async () => {
    const cluster = await Cluster.create(databases);
    await cluster.addGroups(['default'], ['g'], 10);
    const release = await cluster.hold('lock matchloom.nodes in share mode');
    const { child, ended } = new CommandLine(cluster.place.data, cluster.place)
      .write({ 'more.csv': 'id,city,age,tags\nnew,Oslo,30,a\n' })
      .start('import g more.csv --connect-timeout 600 --lock-timeout 600');
    onTestFinished(() => void child.kill('SIGKILL'));
    await Promise.race([until(() => waitingForLocks(cluster)), ended]);

    const thaw = await databases.server().freeze();
    child.kill('SIGTERM');
    expect(await ended).toMatchObject({ status: 143, stderr: expect.stringContaining('Stopped by SIGTERM') });
    thaw();
    release();
    expect(await cluster.sql('select from matchloom.nodes')).toHaveLength(10);
  });

  test('on one connection, which falls silent, is told from a statement that is only slow', async () => {
    const place = await databases.create();
    const relay = new Relay(databases.server().port);
    const database = await databaseForTest({
      ...place,
      databaseUrl: await relay.listen(place.databaseUrl!),
      connectTimeout: 2,
    });
    await database.query('select');
    relay.blackHole();
    await expect(database.query('select')).rejects.toMatchObject({ code: 'database-unreachable' });
    expect((await database.query('select pg_sleep(5)')).rowCount).toBe(1);
  });

  test('such as a deadlock with the application gets its cause and fix', async () => {
    const place = await databases.create();
    const [application, loom] = [await databaseForTest(place), await openForTest(place)];
    const group = loom.group('g');
    await group.import({ left: people(3), model: PLAIN });
    // Postgres ends the transaction that looks for the deadlock first.
    await databases.server().asSuperuser('grant set on parameter deadlock_timeout to matchloom');
    let failure: Promise<unknown> | undefined;
    await application.transaction(async (session) => {
      await session.query(`set local deadlock_timeout = '10min'; lock matchloom.nodes in share mode`);
      failure = group.putNode('n1', { age: 1 }).catch((error) => error);
      await session.query(`
        do $$ begin while not exists (select from pg_locks where not granted) loop perform pg_sleep(0.01); end loop; end $$;
        lock matchloom.groups`);
    });
    expect(await failure).toMatchObject({ code: 'database-busy', problem: expect.stringContaining('deadlock') });
    await group.putNode('n1', { age: 1 });
  });

  if (postgresMajor() >= 17)
    test('such as transaction_timeout gets its cause and fix, during a statement or between two', async () => {
      const place = await databases.create();
      const database = await databaseForTest(place);
      const timedOut = { code: 'database-timeout', fix: expect.stringContaining('transaction_timeout') };
      const begun = `set local transaction_timeout = '200ms'; select pg_backend_pid() as pid`;
      await expect(
        database.transaction((session) => session.query(`${begun}; select pg_sleep(60)`)),
      ).rejects.toMatchObject(timedOut);
      await expect(
        database.transaction(async (session) => {
          const [{ pid }] = (await session.query(begun)).rows;
          await until(
            async () => (await database.query('select from pg_stat_activity where pid = $1', [pid])).rowCount === 0,
          );
        }),
      ).rejects.toMatchObject(timedOut);
    });
});
