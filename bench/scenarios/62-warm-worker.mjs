import { readFileSync, writeFileSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { requestedCycle, withService } from '../harness/service.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';
import { wall } from '../report/findings.mjs';

export const about = '100,000 profiles on Postgres: cycles for 10 changed nodes, and for one, in a warm `serve`';

const ROUNDS = 7;

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const table = await bench.table('profiles', ROUNDS * (CHANGED_NODES + 1), 2);
  const [header, ...edits] = readFileSync(table, 'utf8').split('\n');
  await withPostgres(async ({ url }) => {
    const group = storedGroup(bench, url);
    await group.import(rows);
    await matchloom('domain', 'pause', 'default', ...group.flags);
    await withService('serve', group.flags, async (server) => {
      const full = await requestedCycle(server, 'full');
      async function repairs(nodes) {
        const measured = [];
        while (measured.length < ROUNDS) {
          const file = bench.path('edits.csv');
          writeFileSync(file, [header, ...edits.splice(0, nodes)].join('\n'));
          await matchloom('import', 'profiles', file, ...group.flags);
          measured.push(await requestedCycle(server, 'incremental'));
        }
        return { first: measured[0], median: measured.toSorted((a, b) => a.wall - b.wall)[ROUNDS >> 1] };
      }
      const [some, one] = [await repairs(CHANGED_NODES), await repairs(1)];
      const beside = { name: 'full cycle', value: full.wall };
      findings.add(
        `\`profiles\` ${count(rows)} on Postgres, a warm worker`,
        wall(some.first, { measure: `${CHANGED_NODES} changes, first, wall`, beside, atMost: 0.05 }),
        wall(some.median, { measure: `${CHANGED_NODES} changes, median of ${ROUNDS}, wall`, beside, atMost: 0.05 }),
        wall(one.median, { measure: `1 change, median of ${ROUNDS}, wall`, beside, atMost: 0.01 }),
      );
    });
  });
}
