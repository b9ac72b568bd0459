import { count } from '../harness/bench.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';
import { wall } from '../report/findings.mjs';

export const about = '100,000 profiles on Postgres: import, and full, incremental and idle cycles';

/** A connection hands in its statistics as it ends, so this first waits for the product's to be gone. */
async function nodesRead(query) {
  const others = "select 1 from pg_stat_activity where usename = 'matchloom'";
  while ((await query(others)).length > 0) await query('select pg_sleep(0.05)');
  const [{ rows }] = await query(`
    select sum(seq_tup_read + idx_tup_fetch) as rows from pg_stat_user_tables
    where schemaname = 'matchloom' and relname in ('nodes', 'taken_nodes')`);
  return Number(rows);
}

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const work = `\`profiles\` ${count(rows)} on Postgres`;
  const match = await bench.matchProfiles(rows);
  await withPostgres(async ({ url, query }) => {
    const group = storedGroup(bench, url);
    findings.add(work, wall(await group.import(rows), { measure: 'import, wall' }));
    const full = await group.cycle('full');
    findings.add(
      work,
      wall(full, { measure: 'full cycle, wall', beside: { name: '`match`', value: match.wall }, atMost: 2.5 }),
    );

    await group.changeNodes();
    const repair = await group.cycle('incremental');
    findings.add(
      work,
      wall(repair, {
        measure: `${CHANGED_NODES} changes, wall`,
        beside: { name: 'full cycle', value: full.wall },
        atMost: 0.25,
      }),
      {
        measure: 'lists rewritten',
        value: repair.record.listsWritten,
        beside: { name: 'all', value: rows },
        atMost: 0.05,
      },
    );

    const before = await nodesRead(query);
    findings.add(work, wall(await group.cycle('idle'), { measure: 'idle cycle, wall' }));
    findings.add(work, { measure: 'idle cycle, nodes read', value: (await nodesRead(query)) - before, atMost: 0 });
  });
}
