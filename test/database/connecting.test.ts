import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { chmodSync, chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { people, PLAIN } from '../cycle/people.js';
import { until } from '../service/cluster.js';
import { describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { testLacking } from '../support/lacking.js';
import { freePort, unprivilegedUser } from '../support/postgres.js';
import { databaseForTest, openForTest } from './steps.js';

const PGBOUNCER = ['pgbouncer', '/usr/sbin/pgbouncer'].find((path) => !spawnSync(path, ['--version']).error);

test.each([
  'postgres://me:hunter2@127.0.0.1:1,127.0.0.1:2/app',
  'postgres://me:hunter2@127.0.0.1,127.0.0.1/app?target_session_attrs=read-write',
  'postgres://me:hunter2@/app?host=127.0.0.1,127.0.0.1',
])('%s is refused for its two hosts', async (databaseUrl) => {
  const error = await open({ databaseUrl }).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'bad-database-url', problem: expect.stringContaining('several hosts') });
  expect(error.message).not.toContain('hunter2');
});

describeOnPostgres('connecting', (databases) => {
  const newDirectory = scratchDirectories();

  async function usesTls(databaseUrl: string) {
    const database = await databaseForTest({ databaseUrl });
    return (await database.query('select ssl from pg_stat_ssl where pid = pg_backend_pid()')).rows[0].ssl;
  }

  test('takes a comma in a password for no second host', async () => {
    expect(await usesTls((await databases.create()).databaseUrl!.replace('@', ':a,b@'))).toBe(false);
  });

  test('uses TLS as sslmode says', async () => {
    const server = databases.server();
    const url = (await databases.create()).databaseUrl!;
    expect(await usesTls(`${url}?sslmode=prefer`)).toBe(false);
    await expect(usesTls(`${url}?sslmode=require`)).rejects.toThrow(/does not support SSL[^]*sslmode=prefer/);

    const [key, certificate] = ['server.key', 'server.crt'].map((name) => join(server.data, name));
    const request = 'req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=localhost';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'ignore' });
    chmodSync(key, 0o600);
    const user = unprivilegedUser();
    if (user) chownSync(key, user.uid, user.gid);
    await server.asSuperuser('alter system set ssl = on');
    await server.restart();

    expect(await usesTls(`${url}?sslmode=prefer`)).toBe(true);
    await expect(usesTls(`${url}?sslmode=require`)).rejects.toThrow(/self-signed[^]*sslrootcert/);
    const named = url.replace('127.0.0.1', 'localhost');
    expect(await usesTls(`${named}?sslmode=require&sslrootcert=${certificate}`)).toBe(true);
    expect(await usesTls(`${url}?sslmode=verify-ca&sslrootcert=${certificate}`)).toBe(true);
    expect(await usesTls(`${url}?sslmode=disable`)).toBe(false);
  });

  /** The URL of a new database, through PgBouncer. */
  async function pooled(settings: string) {
    const [folder, port] = [newDirectory(), await freePort()];
    const url = new URL((await databases.create()).databaseUrl!);
    chmodSync(folder, 0o755);
    writeFileSync(
      join(folder, 'pgbouncer.ini'),
      `[databases]\n* = host=127.0.0.1 port=${url.port} user=matchloom\n` +
        `[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\n${settings}\n`,
    );
    const child = spawn(PGBOUNCER!, ['pgbouncer.ini'], { cwd: folder, ...unprivilegedUser() });
    onTestFinished(() => void child.kill('SIGKILL'));
    let log = '';
    child.stderr.on('data', (text) => (log += text));
    await until(() => log.includes('listening on'));
    return Object.assign(url, { port }).href;
  }

  if (!PGBOUNCER) return testLacking('through a pooler', 'PgBouncer');

  test.each(['default_pool_size = 1', 'default_pool_size = 2\nserver_round_robin = 1'])(
    'through a pooler in transaction mode is refused, and leaves nothing in its sessions: %j',
    async (settings) => {
      const databaseUrl = await pooled(`pool_mode = transaction\n${settings}`);
      const others = new pg.Pool({ connectionString: databaseUrl }).on('error', () => {});
      onTestFinished(() => others.end());
      await Promise.all([others.query('select pg_sleep(0.2)'), others.query('select pg_sleep(0.2)')]);

      await expect(open({ databaseUrl })).rejects.toMatchObject({
        code: 'database-unsuitable',
        fix: expect.stringContaining('session mode'),
      });
      const traces = `select name from pg_settings where source = 'session' and name not in ('application_name', 'client_encoding')
        union all select nspname from pg_namespace where nspname = 'matchloom'`;
      for (const _ of [1, 2]) expect((await others.query(traces)).rows).toEqual([]);
    },
  );

  test('through a pooler in session mode works', async () => {
    const group = (await openForTest({ data: newDirectory(), databaseUrl: await pooled('pool_mode = session') })).group(
      'g',
    );
    await group.import({ left: people(20), model: PLAIN });
    expect(await group.cycle()).toMatchObject({ status: 'published', nodes: 20 });
  });
});
