import { readFileSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { besidePeer, cpu, memory } from '../report/findings.mjs';

export const about = 'assignments beside `match` and OR-Tools, and in markets of ties, favourites and too few places';

const NO_RULE = {
  threshold: 0.05,
  fields: [
    { column: 'skills', compare: 'list', weight: 4, over: 'against' },
    { column: 'trade', compare: 'category', weight: 2 },
    { column: 'language', compare: 'category', weight: 2 },
    { column: 'salary', compare: 'number', weight: 1, scale: 30_000 },
    { column: 'years', compare: 'number', weight: 1, scale: 8 },
  ],
};
/** Half of each score is the job's pay, whoever applies. */
const FAVOURITES = {
  ...NO_RULE,
  fields: [
    ...NO_RULE.fields,
    { column: 'salary', compare: 'boost', side: 'right', from: 40_000, to: 120_000, weight: 10 },
  ],
};
const APPLICANTS_A_JOB = 5;

export async function run(bench, findings) {
  await besideMatch(bench, findings);
  const market = await marketOf(bench, 2000);
  const ordinary = await assign(bench, market.tables, NO_RULE);
  const peer = await bench.peer('assignment', ...market.tables, bench.model(NO_RULE), APPLICANTS_A_JOB);
  findings.add(`${market.name}, no rule`, cpu(ordinary, { beside: besidePeer(peer), atMost: 1 / 3 }), {
    measure: 'sum of scores',
    value: ordinary.sum,
    beside: peer ? { name: peer.name, value: peer.result } : null,
    // A score that lies midway between two millionths may be rounded either way.
    atLeast: 1 - 1e-8,
    atMost: 1 + 1e-8,
  });

  const halfTheJobs = [market.tables[0], await bench.table('jobs', market.jobs / 2)];
  const hard = {
    'all scores equal': await assign(bench, market.tables, { fields: [] }),
    'all want the same few': await assign(bench, market.tables, FAVOURITES),
    'half as many places': await assign(bench, halfTheJobs, NO_RULE, '--right-max', APPLICANTS_A_JOB),
  };
  for (const [name, result] of Object.entries(hard))
    findings.add(
      `${market.name}, ${name}`,
      cpu(result, { beside: { name: 'no rule', value: ordinary.cpu }, atMost: 3 }),
    );
}

async function besideMatch(bench, findings) {
  const { name, tables } = await marketOf(bench, 20_000);
  const [lists, pairs] = [await bench.match(tables, 'jobs'), await assign(bench, tables, 'jobs')];
  findings.add(
    name,
    cpu(pairs, { beside: { name: '`match`', value: lists.cpu }, atMost: 10 }),
    memory(pairs, { atMost: 1500 }),
  );
}

async function marketOf(bench, fullJobs) {
  const jobs = 2 * Math.ceil(bench.rows(fullJobs) / 2);
  const candidates = APPLICANTS_A_JOB * jobs;
  return {
    jobs,
    name: `\`candidates\` ${count(candidates)} × \`jobs\` ${count(jobs)}`,
    tables: [await bench.table('candidates', candidates), await bench.table('jobs', jobs)],
  };
}

/** Measures `assign`, which must prove its result optimal. */
async function assign(bench, tables, model, ...flags) {
  const path = bench.path('pairs.jsonl');
  const result = await matchloom('assign', ...tables, '--model', bench.model(model), ...flags, '-o', path);
  if (!result.notes.includes('Proven optimal')) throw new Error(`The assignment is not proven:\n${result.notes}`);
  const rows = readFileSync(path, 'utf8').trimEnd().split('\n');
  return { ...result, sum: rows.reduce((sum, row) => sum + JSON.parse(row).compatibility_score, 0) };
}
