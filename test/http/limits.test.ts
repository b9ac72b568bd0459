import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { MODEL, people, Tenant, times } from '../../bench/harness/tenant.mjs';
import { LIMITS } from '../../src/core/limits.js';
import { open } from '../../src/index.js';
import { describeOnPostgres, type Place } from '../support/databases.js';
import { type ServeProcess, startServe } from './serve-process.js';

const NODE = { metadata: { city: 'c1' } };
const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 25_000, interval: 50 });
const refusalIn = ({ status, text }: { status?: number; text: string }) => [status, JSON.parse(text).code];

describeOnPostgres('a server with a small heap and short timeouts', (databases) => {
  let place: Place;
  let serve: ServeProcess;
  let tenant: Tenant;
  const sql = async (text: string) => (await databases.server().asSuperuser(text, place.databaseUrl)).rows;
  const waitingForLocks = async () => (await sql(`select from pg_stat_activity where wait_event_type = 'Lock'`)).length;

  beforeAll(async () => {
    place = await databases.create();
    const loom = await open(place);
    const { secret } = await loom.keys.create('one').finally(() => loom.close());
    const flags = '--client-timeout 2 --connect-timeout 3 --lock-timeout 120 --threads 1';
    serve = await startServe(place, flags, ['--max-old-space-size=256']);
    tenant = new Tenant({ url: serve.url, domain: 'one', key: secret });
    await tenant.makeGroup('people', MODEL, people(20));
  });
  afterAll(() => serve?.stop());

  async function lockGroups() {
    const client = new pg.Client(place.databaseUrl);
    await client.connect();
    onTestFinished(() => client.end());
    await client.query('begin; select from matchloom.groups for update');
    return () => client.query('rollback');
  }

  test('a client that leaves frees its connection, and its write is not made', async () => {
    const unlock = await lockGroups();
    const leaving = new AbortController();
    for (const n of [1, 2, 3])
      void tenant.send('PUT', `people/nodes/left${n}`, NODE, { signal: leaving.signal }).catch(() => {});
    await eventually(waitingForLocks).toBe(3);
    leaving.abort();
    await eventually(waitingForLocks).toBe(0);
    await unlock();
    expect((await tenant.ask('GET', 'people')).nodes.left).toBe(20);
  });

  test("writes past a domain's share wait, those past its queue get 429, and its reads go on", async () => {
    const unlock = await lockGroups();
    const { runningPerDomain, waitingPerDomain } = LIMITS.requestsInFlight.write;
    const writes = times(runningPerDomain + waitingPerDomain + 1, () =>
      tenant.send('DELETE', 'people/exclusions', { pairs: [] }),
    );
    expect(refusalIn(await Promise.race(writes))).toEqual([429, 'too-busy']);
    expect((await tenant.send('GET', 'people/nodes/n1')).status).toBe(200);
    await unlock();
    expect((await Promise.all(writes)).filter(({ status }) => status !== 200)).toHaveLength(1);
  });

  test.each([
    ['sends nothing', ''],
    ['stops in its headers', 'GET /healthz HTTP/1.1\r\nHost'],
    [
      'stops in its body',
      'PUT /v1/domains/one/groups/people HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer KEY\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{',
    ],
  ])('a client that %s is cut off', async (_, sent) => {
    const socket = connect(Number(new URL(serve.url).port), '127.0.0.1').resume();
    socket.write(sent.replace('KEY', serve.token));
    await once(socket, 'close', { signal: AbortSignal.timeout(25_000) });
    expect(socket.bytesRead).toBe(0);
  });

  test('downloads that are not read are cut off, and give up their places', async () => {
    await tenant.makeGroup(
      'long',
      { ...MODEL, topK: 100 },
      people(1000).map((row) => ({ ...row, id: row.id.padEnd(200, '-') })),
    );
    await tenant.cycle('long');
    const download = () => tenant.open('GET', 'long/export');
    const paused = await Promise.all(times(LIMITS.requestsInFlight.download.runningPerDomain, download));
    await eventually(async () => (await download()).resume().statusCode).toBe(200);
    const ends = await Promise.allSettled(paused.map((response) => response.toArray()));
    expect(ends.map(({ status }) => status)).toContain('rejected');
  });

  test('an answer past the limit is refused, and a smaller one is given', async () => {
    const nodes = times(30, (n) => ({ id: `n${n}`, city: 'x'.repeat(500_000) }));
    await tenant.makeGroup('large', { fields: [MODEL.fields[0]] }, nodes);
    await tenant.cycle('large');
    expect(refusalIn(await tenant.send('GET', 'large/nodes/n1/matches?explain=true'))).toEqual([
      400,
      'answer-too-large',
    ]);
    expect((await tenant.ask('GET', 'large/nodes/n1/matches?explain=true&limit=2')).matches).toHaveLength(2);
  });

  test('a body with too many pairs or values, and a form that is too large, are refused', async () => {
    const form = { under: 'console', type: 'multipart/form-data; boundary=edge' };
    const answers = [
      await tenant.send('POST', 'people/exclusions', { pairs: times(LIMITS.pairsPerRequest + 1, () => [1, 2]) }),
      await tenant.send('PUT', 'people', { model: { missing: times(LIMITS.valuesPerRequest, String) } }),
      await tenant.send('POST', '../inspect', Buffer.alloc(LIMITS.requestBytes + 1), form),
    ];
    expect(answers.map(refusalIn)).toEqual(times(3, () => [413, 'request-too-large']));
    expect(refusalIn(await tenant.send('POST', '../inspect', Buffer.from('--edge\r\n'), form))).toEqual([
      400,
      'bad-body',
    ]);
  });

  test('an upload that unpacks to a thousand times its size is refused', async () => {
    const rows = gzipSync(`n1,${'x'.repeat(1_000_000)}\n`);
    const packed = Buffer.concat([gzipSync('id,city\n'), ...times(1000, () => rows)]);
    expect(refusalIn(await tenant.send('POST', 'people/nodes', packed, { type: 'text/csv' }))).toEqual([
      413,
      'unpacks-too-large',
    ]);
  });

  test('a connection past the limit is closed, and the next is served once others have gone', async () => {
    const patient = await startServe(place);
    onTestFinished(() => patient.stop().then(() => {}));
    const sockets: Socket[] = [];
    // In batches, since the system queues only some hundreds for the server to accept.
    while (sockets.length < LIMITS.httpConnections) {
      const batch = times(250, () => connect(Number(new URL(patient.url).port), '127.0.0.1'));
      sockets.push(...batch);
      await once(batch.at(-1)!, 'connect');
      batch.at(-1)!.write('GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n');
      await once(batch.at(-1)!, 'data');
    }
    await expect(
      new Tenant({ url: patient.url, domain: 'one', key: patient.token }).send('GET', 'people'),
    ).rejects.toThrow(/hang up|ECONNRESET|EPIPE/);
    for (const socket of sockets) socket.destroy();
    await eventually(async () => (await fetch(`${patient.url}/healthz`)).status).toBe(200);
  });

  test('while Postgres hangs, reads and /readyz get 503, and then all is well', async () => {
    const [{ directory }] = await sql(`select current_setting('data_directory') as directory`);
    const backends = await sql(`select pid from pg_stat_activity where usename = 'matchloom'`);
    const pids = [parseInt(readFileSync(`${directory}/postmaster.pid`, 'utf8')), ...backends.map(({ pid }) => pid)];
    const signal = (name: string) => pids.forEach((pid) => process.kill(pid, name));
    const admin = new Tenant({ url: serve.url, domain: 'one', key: serve.token });
    const statuses = () => {
      const deadline = { signal: AbortSignal.timeout(25_000) };
      const answers = [tenant, admin].map((client) => client.send('GET', 'people/nodes/n1', undefined, deadline));
      return Promise.all(
        [...answers, fetch(`${serve.url}/readyz`, deadline)].map(async (answer) => (await answer).status),
      );
    };
    signal('SIGSTOP');
    expect(await statuses().finally(() => signal('SIGCONT'))).toEqual([503, 503, 503]);
    await eventually(statuses).toEqual([200, 200, 200]);
  });
});
