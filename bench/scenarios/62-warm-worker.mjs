import { readFileSync, writeFileSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { requestedCycle, withService } from '../harness/service.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';
import { wall } from '../report/findings.mjs';

export const about = '100,000 profiles on Postgres: cycles for 10 changed nodes in a warm `serve`, beside its full one';

const ROUNDS = 7;

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const [header, ...edits] = readFileSync(await bench.table('profiles', ROUNDS * CHANGED_NODES, 2), 'utf8').split('\n');
  await withPostgres(async ({ url }) => {
    const group = storedGroup(bench, url);
    await group.import(rows);
    await matchloom('domain', 'pause', 'default', ...group.flags);
    await withService('serve', group.flags, async (server) => {
      const full = await requestedCycle(server, 'full');
      const repairs = [];
      for (let round = 0; round < ROUNDS; round++) {
        const file = bench.path('edits.csv');
        writeFileSync(file, [header, ...edits.splice(0, CHANGED_NODES)].join('\n'));
        await matchloom('import', 'profiles', file, ...group.flags);
        repairs.push(await requestedCycle(server, 'incremental'));
      }
      const median = repairs.toSorted((a, b) => a.wall - b.wall)[ROUNDS >> 1];
      const target = { beside: { name: 'full cycle', value: full.wall }, atMost: 0.05 };
      findings.add(
        `\`profiles\` ${count(rows)} on Postgres, a warm worker`,
        wall(repairs[0], { measure: `${CHANGED_NODES} changes, first, wall`, ...target }),
        wall(median, { measure: `${CHANGED_NODES} changes, median of ${ROUNDS}, wall`, ...target }),
      );
    });
  });
}
