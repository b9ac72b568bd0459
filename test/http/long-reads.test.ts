import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { Tenant } from '../../bench/harness/tenant.mjs';
import { type Model, open } from '../../src/index.js';
import { PLAIN } from '../cycle/people.js';
import { describeOnPostgres } from '../support/databases.js';
import { startServe } from './serve-process.js';

const PROBE = fileURLToPath(new URL('loop-probe.cjs', import.meta.url));
const NODES = 30_000;
const cpuMs = () => parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8')) / 1e6;
const MODEL: Model = {
  topK: 3,
  fields: [...PLAIN.fields!, { column: 'about', compare: 'text' }],
  rules: [{ rule: 'same', column: 'region' }],
};

const INVENT_NODES = `
  insert into matchloom.nodes (group_id, reference_id, metadata)
  select matchloom.group_id('acme', 'large'), 'n' || n, jsonb_build_object(
    'region', n % 100, 'city', 'c' || n % 17, 'age', 20 + n % 41, 'tags', 't' || n % 7 || '|t' || n % 11,
    'about', md5(n::text) || ' ' || md5((-n)::text))
  from generate_series(1, ${NODES}) n`;

describeOnPostgres('serve', (databases) => {
  test('keeps its event loop turning while it fits a large group, and reads all of it', async () => {
    const place = await databases.create();
    const loom = await open(place);
    const { domain, secret } = await loom.keys.create('acme');
    const serve = await startServe(place, '--threads 1', ['--require', PROBE]);
    const client = new pg.Client({ connectionString: place.databaseUrl });
    onTestFinished(async () => {
      await Promise.all([serve.stop(), client.end(), loom.close()]);
    });
    const tenant = new Tenant({ url: serve.url, domain, key: secret });
    await tenant.makeGroup('large', MODEL);
    await client.connect();
    await client.query(INVENT_NODES);

    const get = async (path: string, under?: string) =>
      expect((await tenant.send('GET', `large/${path}`, undefined, { under })).status).toBe(200);
    const calls = {
      'the model before the first cycle': () => get('model', 'console'),
      'the first cycle': () => tenant.cycle('large'),
      'a summary': () => get('summary', 'console'),
      'an explanation': () => get('nodes/n1/matches/n9901'),
      'why a list is empty': () => get('emptiness?id=n1', 'console'),
      'a repair': async () => {
        await client.query(
          `update matchloom.nodes set metadata = metadata || '{"age": 33}' where reference_id like 'n%77'`,
        );
        await tenant.cycle('large');
      },
    };
    const longestTurnMs = async () => {
      const report = serve.logged('probe');
      serve.child.kill('SIGUSR2');
      return (await report).longestMs;
    };
    await longestTurnMs();
    for (const [name, call] of Object.entries(calls)) {
      await call();
      expect.soft(await longestTurnMs(), name).toBeLessThan(100);
    }

    // No route verifies, so this process does, from a cold cache.
    let [last, longestMs] = [cpuMs(), 0];
    const timer = setInterval(() => ([longestMs, last] = [Math.max(longestMs, cpuMs() - last), cpuMs()]), 5);
    const verification = await loom
      .group('large', { domain })
      .verify({ sample: 20 })
      .finally(() => clearInterval(timer));
    expect(verification).toMatchObject({ ok: true, checked: 20 });
    expect(longestMs).toBeLessThan(100);
  });
});
