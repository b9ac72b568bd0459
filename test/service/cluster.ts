import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';
import { open, type Matchloom, type Model } from '../../src/index.js';
import { flagOf, type SettingName, type Settings } from '../../src/core/settings.js';
import { people, PLAIN } from '../cycle/people.js';
import type { Place, TestDatabases } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';

const ADMIN_TOKEN = 'the-admin-token';
/** The headers that open every domain of a `ServiceProcess`, and its metrics. */
export const AS_ADMIN = { authorization: `Bearer ${ADMIN_TOKEN}` };

export type Line = Record<string, any>;

/** Waits until `read` gives something that is truthy. */
export async function until<Value>(read: () => Value | Promise<Value>) {
  let value: Value | undefined;
  await expect.poll(async () => (value = await read()), { timeout: 150_000, interval: 75 }).toBeTruthy();
  return value as NonNullable<Value>;
}

/** A real `serve` or `worker`, which is killed when the test ends. */
export class ServiceProcess {
  readonly log: Line[] = [];
  readonly child: ChildProcess;
  readonly ended: Promise<{ status: number | null; stderr: string }>;
  url = '';

  constructor(command: 'serve' | 'worker', settings: Partial<Settings>, nodeFlags: string[] = []) {
    const flags = Object.entries(settings).flatMap(([name, value]) => [flagOf(name as SettingName), String(value)]);
    this.child = spawn(
      process.execPath,
      [...SHORT_RUN_FLAGS, ...nodeFlags, builtFile('cli/main.js'), command, ...flags],
      {
        env: { MATCHLOOM_ADMIN_TOKEN: ADMIN_TOKEN },
      },
    );
    createInterface(this.child.stdout!).on('line', (line) => this.log.push(JSON.parse(line)));
    let stderr = '';
    this.child.stderr!.on('data', (text) => (stderr += text));
    this.ended = once(this.child, 'close').then(([status]) => ({ status, stderr }));
    onTestFailed(() => console.log(`The last words of ${command}:`, JSON.stringify(this.log.slice(-8)), stderr));
    onTestFinished(async () => {
      await this.signal('SIGKILL').ended;
    });
  }

  async ready() {
    const failure = this.ended.then(({ stderr }) => Promise.reject(new Error(`It ended: ${stderr}`)));
    this.url = (await Promise.race([this.logged('ready'), failure])).url;
    return this;
  }

  lines(event: string) {
    return this.log.filter((line) => line.event === event);
  }

  logged(event: string, count = 1) {
    return until(() => this.lines(event)[count - 1]);
  }

  signal(name: NodeJS.Signals) {
    this.child.kill(name);
    return this;
  }

  async call(method: string, path: string, body?: object): Promise<Line> {
    const headers = { ...AS_ADMIN, ...(body && { 'content-type': 'application/json' }) };
    const answer = await fetch(`${this.url}/v1/domains/${path}`, { method, headers, body: JSON.stringify(body) });
    expect(answer.ok, await answer.clone().text()).toBe(true);
    return (await answer.json()) as Line;
  }

  /** Asks for a cycle, and waits for its end. */
  async cycle(domain: string, group: string, options = {}) {
    const path = `${domain}/groups/${group}/cycles`;
    const { id } = await this.call('POST', path, options);
    return until(async () => {
      const cycle = await this.call('GET', `${path}/${id}`);
      return cycle.status === 'running' ? undefined : cycle;
    });
  }

  /** The first scrape that holds `words`: while the database is slow, one gives what was last heard. */
  metrics(words: string) {
    return until(async () => {
      const text = await (await fetch(`${this.url}/metrics`, { headers: AS_ADMIN })).text();
      return text.includes(words) ? text : undefined;
    });
  }
}

/** Processes that share a new Postgres database and nothing else. */
export class Cluster {
  private processes = 0;

  static async create(databases: TestDatabases, settings: Partial<Settings> = {}) {
    const place = await databases.create();
    const pool = new pg.Pool({ connectionString: place.databaseUrl });
    pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
    const cluster = new Cluster(place, await open(place), pool, settings);
    onTestFinished(() => cluster.loom.close());
    return cluster;
  }

  private constructor(
    readonly place: Place,
    readonly loom: Matchloom,
    private readonly pool: pg.Pool,
    private readonly settings: Partial<Settings>,
  ) {}

  start(command: 'serve' | 'worker', settings: Partial<Settings> = {}, nodeFlags?: string[]) {
    const own = { data: join(this.place.data, String(++this.processes)), ...(command === 'serve' && { port: 0 }) };
    const quick = { threads: 1, interval: 1, backoff: 0.05, shutdownTimeout: 5 };
    return new ServiceProcess(
      command,
      { ...this.place, ...own, ...quick, ...this.settings, ...settings },
      nodeFlags,
    ).ready();
  }

  async sql(text: string, ...parameters: unknown[]): Promise<Line[]> {
    return (await this.pool.query(text, parameters)).rows;
  }

  /** Makes a group of invented people in each of `domains` under each of `names`, by SQL, as an application would. */
  async addGroups(domains: string[], names: string[], nodes: number, model: Model = PLAIN) {
    await this.sql(
      `with d as (
         insert into matchloom.domains (name) select unnest($1::text[])
         on conflict (name) do update set name = excluded.name returning id
       ), g as (
         insert into matchloom.groups (domain_id, name, model) select id, name, $3 from d, unnest($2::text[]) name returning id
       )
       insert into matchloom.nodes (group_id, reference_id, metadata)
       select g.id, row ->> 'id', row - 'id' from g, jsonb_array_elements($4) row`,
      domains,
      names,
      JSON.stringify(model),
      JSON.stringify(people(nodes)),
    );
  }

  /** Takes a lock, so that cycles stop at a known point until the returned function is called. */
  async hold(statement: string) {
    const client = await this.pool.connect();
    await client.query(`begin; ${statement}`);
    let isHeld = true;
    const release = () => {
      if (isHeld) client.release(true);
      isHeld = false;
    };
    onTestFinished(release);
    return release;
  }

  /** Stops cycles as they save a chunk; or, with `lists`, as they publish. */
  async gate(table: 'staged_chunks' | 'lists' = 'staged_chunks', condition = 'true') {
    await this.sql(`
      create or replace function public.gate() returns trigger language plpgsql
      as 'begin perform pg_advisory_xact_lock_shared(1); return new; end';
      create or replace trigger gate before insert on matchloom.${table}
      for each row when (${condition}) execute function public.gate()`);
    return this.hold('select pg_advisory_xact_lock(1)');
  }

  /** Every cycle, oldest first, with its group's and its domain's name. */
  cycles(condition = 'true') {
    return this.sql(`
      select * from (
        select c.*, g.name as group, d.name as domain
        from matchloom.cycles c join matchloom.groups g on g.id = c.group_id join matchloom.domains d on d.id = g.domain_id
      ) cycles where ${condition} order by started_at`);
  }

  published(count: number, condition = 'true') {
    return until(async () => {
      const cycles = await this.cycles(`status = 'published' and ${condition}`);
      return cycles.length >= count ? cycles : undefined;
    });
  }
}
