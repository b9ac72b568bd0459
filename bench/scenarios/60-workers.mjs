import { count } from '../harness/bench.mjs';
import { matchloom, medianPair } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { requestedCycle, withService } from '../harness/service.mjs';
import { storedGroup } from '../harness/stored-group.mjs';
import { wall } from '../report/findings.mjs';

export const about = '200,000 profiles on Postgres: a first cycle by two workers of one thread, beside one';

const FLAGS = ['--threads', '1', '--share-above', '0'];

function firstCycle(bench, rows, workers) {
  return withPostgres(async ({ url, query }) => {
    const group = storedGroup(bench, url);
    await group.import(rows);
    // So that the cycle begins when it is asked for, with every process up.
    await matchloom('domain', 'pause', 'default', ...group.flags);
    const flags = () => [...FLAGS, '--database-url', url, '--data', bench.path('data')];
    const serve = () => withService('serve', flags(), (server) => requestedCycle(server, 'full'));
    const measured = await (workers === 1 ? serve() : withService('worker', flags(), serve));
    const [{ digest }] = await query(
      "select md5(string_agg(md5(listed), '' order by slot)) as digest from matchloom.lists",
    );
    return { ...measured, digest };
  });
}

export async function run(bench, findings) {
  const rows = bench.rows(200_000);
  const digests = new Set();
  const byWorkers = (workers) => async () => {
    const measured = await firstCycle(bench, rows, workers);
    digests.add(measured.digest);
    return measured;
  };
  const [two, one] = await medianPair('wall', byWorkers(2), byWorkers(1), 3);
  if (digests.size > 1) throw new Error('Two workers made other lists than one.');
  findings.add(
    `\`profiles\` ${count(rows)} on Postgres, one thread a worker`,
    wall(two, { measure: 'two workers, wall', beside: { name: 'one worker', value: one.wall }, atMost: 0.65 }),
  );
}
