import { count } from '../harness/bench.mjs';
import { cpu } from '../report/findings.mjs';

export const about = '100,000 candidates against 50,000 jobs, with a place and a rule';

export async function run(bench, findings) {
  const [candidates, jobs] = [bench.rows(100_000), bench.rows(50_000)];
  const ours = await bench.match(
    [await bench.table('candidates', candidates), await bench.table('jobs', jobs)],
    'jobs',
  );
  const beside = { name: `\`profiles\` ${count(candidates)}`, value: (await bench.matchProfiles(candidates)).cpu };
  findings.add(`\`candidates\` ${count(candidates)} × \`jobs\` ${count(jobs)}`, cpu(ours, { beside, atMost: 0.5 }));
}
