import { execFile, execFileSync } from 'node:child_process';
import { chmodSync, chownSync, cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { describe } from 'vitest';
import { cachedDirectory } from './cached-directory.js';
import { testLacking } from './lacking.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

const binaries = [
  ...(existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [])
    .toSorted((a, b) => Number(b) - Number(a))
    .map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ...(process.env.PATH ?? '').split(delimiter),
].find((folder) => ['initdb', 'pg_ctl', 'postgres'].every((name) => existsSync(join(folder, name))));

export const hasPostgres = binaries !== undefined;

/** The path of a program such as pg_dump, of the same version as the servers started here. */
export function postgresProgram(name: string): string {
  return join(binaries!, name);
}

/** `describe`, for a suite that needs a real server. Without one it says so, or fails under MATCHLOOM_TEST_NO_SKIP=1. */
export function describeWithPostgres(name: string, suite: () => void): void {
  if (hasPostgres) return void describe(name, suite);
  testLacking(name, 'PostgreSQL');
}

export interface TestPostgres {
  /** The URL of a new, empty database, whose owner is no superuser. */
  createDatabase(): Promise<string>;
  /** Runs SQL as the superuser, in the database of `url` if one is given. */
  asSuperuser(sql: string, url?: string): Promise<pg.QueryResult>;
  /** `immediate` is a crash: the server recovers when it starts again, and its unlogged tables are empty. */
  halt(mode?: 'fast' | 'immediate'): Promise<void>;
  start(): Promise<void>;
  restart(mode?: 'fast' | 'immediate'): Promise<void>;
  /** Stops the server, and deletes its files. */
  stop(): Promise<void>;
}

/** Starts a throwaway server from the system's binaries, on a free port of the loopback address. */
export async function startPostgres({ fsync = false } = {}): Promise<TestPostgres> {
  const directory = mkdtempSync(join(tmpdir(), 'matchloom-postgres-'));
  // Postgres refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: idOfPostgres('-u'), gid: idOfPostgres('-g') } : undefined;
  const data = join(directory, 'data');
  const handOver = () => {
    if (!user) return;
    for (const name of ['', ...readdirSync(directory, { recursive: true, encoding: 'utf8' })])
      chownSync(join(directory, name), user.uid, user.gid);
  };
  const run = async (program: string, ...args: string[]) => {
    await promisify(execFile)(postgresProgram(program), ['-D', data, ...args], {
      cwd: directory,
      ...user,
    });
  };

  // Suites crash their servers, so each has its own. Copying one is ten times as quick as initdb.
  const version = execFileSync(postgresProgram('postgres'), ['--version'], { encoding: 'utf8' });
  const template = await cachedDirectory(version.trim().replace(/\W+/g, '-'), async (draft) => {
    handOver();
    await run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
    cpSync(data, join(draft, 'data'), { recursive: true });
    return join(draft, 'data');
  });
  cpSync(template, data, { recursive: true });
  chmodSync(data, 0o700);
  handOver();

  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=${fsync}`;
  const start = () => run('pg_ctl', 'start', '--wait', '--log', join(directory, 'log'), '-o', options);
  const halt = (mode = 'fast') => run('pg_ctl', 'stop', '--wait', '--mode', mode);

  async function asSuperuser(sql: string, url?: string) {
    const database = url ? new URL(url).pathname.slice(1) : 'postgres';
    const client = new pg.Client({ host: '127.0.0.1', port, user: 'postgres', database });
    await client.connect();
    return client.query(sql).finally(() => client.end());
  }

  await start();
  await asSuperuser('create role matchloom login');
  let databases = 0;
  return {
    asSuperuser,
    start,
    halt,
    restart: (mode) => halt(mode).then(start),
    async createDatabase() {
      const name = `test_${++databases}`;
      await asSuperuser(`create database ${name} owner matchloom`);
      return `postgres://matchloom@127.0.0.1:${port}/${name}`;
    },
    async stop() {
      if (existsSync(join(data, 'postmaster.pid'))) await halt('immediate');
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

function idOfPostgres(which: '-u' | '-g'): number {
  return Number(execFileSync('id', [which, 'postgres'], { encoding: 'utf8' }));
}

export async function freePort(): Promise<number> {
  const server = createServer();
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address() as AddressInfo;
  await new Promise((closed) => server.close(closed));
  return port;
}
