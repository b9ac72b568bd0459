import { execFile, execFileSync } from 'node:child_process';
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';
import { describe, onTestFinished } from 'vitest';
import { cachedDirectory } from './cached-directory.js';
import { testLacking } from './lacking.js';

const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** MATCHLOOM_TEST_POSTGRES names the folder of another version's programs. */
const binaries =
  process.env.MATCHLOOM_TEST_POSTGRES ??
  [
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

export function postgresMajor(): number {
  return hasPostgres ? Number(/\d+/.exec(postgresVersion())![0]) : 0;
}

function postgresVersion(): string {
  return execFileSync(postgresProgram('postgres'), ['--version'], { encoding: 'utf8' }).trim();
}

/** Postgres and PgBouncer refuse to run as root. */
export function unprivilegedUser() {
  return process.getuid?.() === 0 ? { uid: idOfPostgres('-u'), gid: idOfPostgres('-g') } : undefined;
}

/** `describe`, for a suite that needs a real server. Without one it says so, or fails under MATCHLOOM_TEST_NO_SKIP=1. */
export function describeWithPostgres(name: string, suite: () => void): void {
  if (hasPostgres) return void describe(name, suite);
  testLacking(name, 'PostgreSQL');
}

export interface TestPostgres {
  readonly port: number;
  /** Its data directory. */
  readonly data: string;
  /** The URL of a new, empty database, whose owner is no superuser. */
  createDatabase(): Promise<string>;
  /** Runs SQL as the superuser, in the database of `url` if one is given. */
  asSuperuser(sql: string, url?: string): Promise<pg.QueryResult>;
  /** `immediate` is a crash: the server recovers when it starts again, and its unlogged tables are empty. */
  halt(mode?: 'fast' | 'immediate'): Promise<void>;
  start(): Promise<void>;
  restart(mode?: 'fast' | 'immediate'): Promise<void>;
  /** Suspends all its processes, so that it neither answers nor hangs up, until the returned function is called. */
  freeze(): Promise<() => void>;
  /** Stops the server, and deletes its files. */
  stop(): Promise<void>;
}

interface PostgresOptions {
  fsync?: boolean;
  /** A halted server, of which the new one is a read-only copy. */
  standbyOf?: TestPostgres;
}

/** Starts a throwaway server from the system's binaries, on a free port of the loopback address. */
export async function startPostgres({ fsync = false, standbyOf }: PostgresOptions = {}): Promise<TestPostgres> {
  const directory = mkdtempSync(join(tmpdir(), 'matchloom-postgres-'));
  const user = unprivilegedUser();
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
  const template = await cachedDirectory(postgresVersion().replace(/\W+/g, '-'), async (draft) => {
    handOver();
    await run('initdb', '--username=postgres', '--auth=trust', '--encoding=UTF8', '--no-locale', '--no-sync');
    cpSync(data, join(draft, 'data'), { recursive: true });
    return join(draft, 'data');
  });
  cpSync(standbyOf?.data ?? template, data, { recursive: true });
  if (standbyOf) writeFileSync(join(data, 'standby.signal'), '');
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
  if (!standbyOf) await asSuperuser('create role matchloom login');
  let databases = 0;
  return {
    port,
    data,
    asSuperuser,
    start,
    halt,
    restart: (mode) => halt(mode).then(start),
    async createDatabase() {
      const name = `test_${++databases}`;
      await asSuperuser(`create database ${name} owner matchloom`);
      return `postgres://matchloom@127.0.0.1:${port}/${name}`;
    },
    async freeze() {
      const postmaster = parseInt(readFileSync(join(data, 'postmaster.pid'), 'utf8'));
      const { rows } = await asSuperuser('select pid from pg_stat_activity where pid <> pg_backend_pid()');
      const send = (signal: NodeJS.Signals) => {
        for (const { pid } of [{ pid: postmaster }, ...rows]) {
          try {
            process.kill(pid, signal);
          } catch {
            // That session has ended since.
          }
        }
      };
      send('SIGSTOP');
      onTestFinished(() => send('SIGCONT'));
      return () => send('SIGCONT');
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
