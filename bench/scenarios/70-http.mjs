import { setTimeout } from 'node:timers/promises';
import { count } from '../harness/bench.mjs';
import { readListsOverHttp } from '../harness/http-reads.mjs';
import { matchloom } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { withService } from '../harness/service.mjs';
import { storedGroup } from '../harness/stored-group.mjs';

export const about = 'reading lists over HTTP, idle and during a full cycle, embedded and on Postgres';

const WARMING_MILLISECONDS = 2000;
const IDLE_MILLISECONDS = 8000;
const CYCLE_DEADLINE_MILLISECONDS = 900_000;
const POLLING_MILLISECONDS = 250;
const MOST_IDS = 20_000;

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const work = `HTTP reads of \`profiles\` ${count(rows)}`;
  findings.add(`${work}, embedded`, ...(await measure(storedGroup(bench), rows)));
  await withPostgres(async ({ url }) => {
    findings.add(`${work}, on Postgres`, ...(await measure(storedGroup(bench, url), rows)));
  });
}

async function measure(group, rows) {
  await group.import(rows);
  await group.cycle('full');
  const key = (await matchloom('key', 'create', 'default', ...group.flags)).output.trim();

  return withService('serve', group.flags, async ({ url }) => {
    const api = { groupUrl: `${url}/v1/domains/default/groups/profiles`, key };
    const ids = await firstIds(api);
    const read = (signal) => readListsOverHttp({ ...api, ids, signal });
    await read(AbortSignal.timeout(WARMING_MILLISECONDS));
    const idle = await read(AbortSignal.timeout(IDLE_MILLISECONDS));

    const cycleEnded = new AbortController();
    const [busy] = await Promise.all([read(cycleEnded.signal), fullCycle(api).finally(() => cycleEnded.abort())]);
    return [...figuresOf('idle', idle), ...figuresOf('in a full cycle', busy)];
  });
}

function figuresOf(when, { errors, rate, p99, slowest }) {
  return [
    { measure: `${when}, errors`, value: errors, atMost: 0 },
    { measure: `${when}, rate`, value: rate, unit: 'lists/s' },
    { measure: `${when}, 99th percentile`, value: p99, unit: 'ms' },
    { measure: `${when}, slowest`, value: slowest, unit: 'ms' },
  ];
}

async function ask({ groupUrl, key }, path, options = {}) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const response = await fetch(groupUrl + path, { headers, ...options });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
}

async function firstIds(api) {
  const ids = [];
  for (let cursor = ''; cursor !== null && ids.length < MOST_IDS;) {
    const page = await ask(api, `/nodes?limit=1000&cursor=${cursor}`);
    ids.push(...page.nodes.map((node) => node.referenceId));
    cursor = page.next;
  }
  return ids;
}

async function fullCycle(api) {
  const signal = AbortSignal.timeout(CYCLE_DEADLINE_MILLISECONDS);
  let cycle = await ask(api, '/cycles', { method: 'POST', body: '{"full": true}', signal });
  while (cycle.status === 'running') {
    await setTimeout(POLLING_MILLISECONDS);
    cycle = await ask(api, `/cycles/${cycle.id}`, { signal });
  }
  if (cycle.status !== 'published' || cycle.kind !== 'full') throw new Error(`The cycle was: ${JSON.stringify(cycle)}`);
}
