import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';
import { cpu, memory } from '../report/findings.mjs';

export const about = 'the largest group, on Postgres by LSH with K = 10: import, a full cycle and a repair (very slow)';

const THREADS = 2;
const SECONDS = { seconds: 1, minutes: 60, hours: 3600 };
const WITHIN_TWICE = { atLeast: 0.5, atMost: 2 };

export async function run(bench, findings) {
  const rows = bench.rows(5_000_000);
  const work = `\`profiles\` ${count(rows)} on Postgres, LSH, K = 10`;
  const add = (step, measured) =>
    findings.add(
      work,
      cpu(measured, { measure: `${step}, CPU` }),
      memory(measured, { measure: `${step}, peak memory`, atMost: 12_000 }),
    );
  await withPostgres(async ({ url }) => {
    const group = storedGroup(bench, url);
    group.flags.push('--threads', THREADS);
    add('import', await group.import(rows, '-k', 10, '--search', 'lsh'));
    const full = await group.cycle('full');
    add('full cycle', full);
    findings.add(work, ...estimates(full));
    const verified = JSON.parse((await matchloom('verify', 'profiles', '--json', ...group.flags)).output);
    findings.add(work, { measure: 'true recall', value: verified.recall, atLeast: 0.95 });
    await group.changeNodes();
    add(`${CHANGED_NODES} changes`, await group.cycle('incremental'));
  });
}

/** A short run states none. */
function estimates({ notes, cpu: spent, megabytes }) {
  const [, time, timeUnit, size, sizeUnit] = /take about (\S+) (\w+) and (\S+) (\w+) of memory/.exec(notes) ?? [];
  if (!time) return [];
  const expected = { cpu: THREADS * time * SECONDS[timeUnit], megabytes: size * (sizeUnit === 'GB' ? 1000 : 1) };
  return [
    cpu(expected, { measure: 'expected CPU', beside: { name: 'measured', value: spent }, ...WITHIN_TWICE }),
    memory(expected, { measure: 'expected memory', beside: { name: 'measured', value: megabytes }, ...WITHIN_TWICE }),
  ];
}
