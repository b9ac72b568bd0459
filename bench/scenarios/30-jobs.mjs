import { count } from '../harness/bench.mjs';
import { medianPair } from '../harness/measure.mjs';
import { cpu } from '../report/findings.mjs';

export const about = '100,000 candidates against 50,000 jobs, with a place and a rule';

export async function run(bench, findings) {
  const [candidates, jobs] = [bench.rows(100_000), bench.rows(50_000)];
  const tables = [await bench.table('candidates', candidates), await bench.table('jobs', jobs)];
  const people = await bench.table('profiles', candidates);
  const [ours, profiles] = await medianPair(
    'cpu',
    () => bench.match(tables, 'jobs'),
    () => bench.match([people], 'profiles'),
  );
  const beside = { name: `\`profiles\` ${count(candidates)}`, value: profiles.cpu };
  findings.add(`\`candidates\` ${count(candidates)} × \`jobs\` ${count(jobs)}`, cpu(ours, { beside, atMost: 0.5 }));
}
