import { count } from '../harness/bench.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';
import { memory, wall } from '../report/findings.mjs';

export const about = 'a million profiles on Postgres: import, a full cycle and an incremental one (slow)';

export async function run(bench, findings) {
  const rows = bench.rows(1_000_000);
  const add = (step, measured) =>
    findings.add(
      `\`profiles\` ${count(rows)} on Postgres`,
      wall(measured, { measure: `${step}, wall` }),
      memory(measured, { measure: `${step}, peak memory`, atMost: 3000 }),
    );
  await withPostgres(async ({ url }) => {
    const group = storedGroup(bench, url);
    add('import', await group.import(rows));
    add('full cycle', await group.cycle('full'));
    await group.changeNodes();
    add(`${CHANGED_NODES} changes`, await group.cycle('incremental'));
  });
}
