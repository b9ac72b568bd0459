import { setTimeout as sleep } from 'node:timers/promises';
import { projectFile } from '../harness/measure.mjs';
import { MISBEHAVIOURS } from '../harness/misbehaviours.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { withService } from '../harness/service.mjs';
import { MODEL, people, Tenant, times } from '../harness/tenant.mjs';

export const about = '30 tenants read their lists while another misbehaves, in each of twelve ways';

const READERS = 30;
const NODES = 200;
/** Reads start on time whether or not earlier ones have ended, so that a stall counts against every read that meets it. */
const READS_A_SECOND = 150;
const WINDOW_MS = 5000;

export function run(bench, findings) {
  const scale = Math.min(1, bench.rows(100_000) / 100_000);
  return withPostgres(async ({ url: databaseUrl }) => {
    const data = bench.path('data');
    const keys = await keysOf({ data, databaseUrl }, ['noisy', ...times(READERS, (n) => `tenant-${n}`)]);
    await withService(
      'serve',
      ['--data', data, '--database-url', databaseUrl, '--memory-budget', '1024'],
      async ({ url }) => {
        const [noisy, ...readers] = keys.map(({ domain, secret }) => new Tenant({ url, domain, key: secret }));
        await Promise.all(
          readers.map((reader) => reader.makeGroup('people', MODEL, people(NODES)).then(() => reader.cycle('people'))),
        );
        const windowMs = WINDOW_MS * Math.max(0.2, scale);
        await readDuring(readers, sleep(windowMs));
        const quiet = await readDuring(readers, sleep(2 * windowMs));
        findings.add('30 tenants, all quiet', ...figuresOf(quiet));

        for (const { name, gets, prepare } of MISBEHAVIOURS) {
          const act = await prepare(noisy, { databaseUrl, scale });
          const reads = await readDuring(readers, repeat(act, gets, AbortSignal.timeout(windowMs)));
          findings.add(
            `30 tenants beside ${name}`,
            ...figuresOf(reads, { beside: { name: 'quiet', value: quiet.p99 }, atMost: 3 }),
          );
        }
      },
    );
  });
}

async function keysOf(settings, domains) {
  const loom = await (await import(projectFile('dist/index.js'))).open(settings);
  return Promise.all(domains.map((domain) => loom.keys.create(domain))).finally(() => loom.close());
}

async function repeat(act, gets, signal) {
  do {
    const odd = (await act(signal)).find(({ status }) => !gets.includes(status));
    if (odd) throw new Error(`The misbehaving tenant got ${odd.status}: ${odd.text}`);
  } while (!signal.aborted);
}

async function readDuring(readers, work) {
  let isOver = false;
  const ended = work.finally(() => (isOver = true));
  ended.catch(() => {});
  const reads = [];
  for (const started = performance.now(); !isOver;) {
    const n = reads.length;
    await sleep(started + (1000 * n) / READS_A_SECOND - performance.now());
    reads.push(timedRead(readers[n % readers.length], `n${(n * 7) % NODES}`));
  }
  await ended;
  const results = await Promise.all(reads);
  const milliseconds = results.map(({ ms }) => ms).sort((a, b) => a - b);
  return { errors: results.filter(({ ok }) => !ok).length, p99: milliseconds[Math.ceil(0.99 * results.length) - 1] };
}

async function timedRead(reader, id) {
  const sent = performance.now();
  const answer = await reader.send('GET', `people/nodes/${id}/matches`).catch(() => undefined);
  return { ok: answer?.status === 200 && answer.text.includes('"rank":1}'), ms: performance.now() - sent };
}

function figuresOf({ errors, p99 }, target) {
  return [
    { measure: 'errors', value: errors, atMost: 0 },
    { measure: '99th percentile', value: p99, unit: 'ms', ...target },
  ];
}
