import { count } from '../harness/bench.mjs';
import { projectFile } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { storedGroup } from '../harness/stored-group.mjs';
import { wall } from '../report/findings.mjs';

export const about =
  '100,000 profiles on Postgres: reads and repairs under 5 million exclusions, and listed-by beside a search';

const OLD_A_NODE = 50;
const NODES_A_NEW_ONE = 100;
const ROUNDS = 5;
/** A prime, so that reads spread over the whole group. */
const STRIDE = 7919;

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const fresh = Math.round(rows / NODES_A_NEW_ONE);
  const { open } = await import(projectFile('dist/index.js'));
  await withPostgres(async ({ url, query }) => {
    // Two groups of the same nodes, which take turns, so that both meet the same machine.
    const sides = [];
    for (const domain of ['none', 'many']) {
      const stored = storedGroup(bench, url);
      stored.flags.push('--domain', domain);
      await stored.import(rows);
      sides.push({ domain, stored, id: `matchloom.group_id('${domain}', 'profiles')` });
    }
    const [none, many] = sides;
    await query(`
      with numbered as (select reference_id, row_number() over () - 1 as n from matchloom.nodes where group_id = ${many.id})
      insert into matchloom.exclusions (group_id, reference_id, matched_reference_id, hidden_from, reason)
      select (select ${many.id}), a.reference_id, b.reference_id, case when k % 2 = 0 then 'both' else 'reference' end, 'seen'
      from numbered a cross join generate_series(1, ${OLD_A_NODE}) k join numbered b on b.n = (a.n + k * ${STRIDE}) % ${rows}
      on conflict do nothing`);
    for (const { stored } of sides) await stored.cycle('full');
    await query('vacuum analyze');

    const excludeListed = ({ id }) =>
      query(`
        insert into matchloom.exclusions (group_id, reference_id, matched_reference_id)
        select owner.group_id, owner.reference_id, m.matched_reference_id
        from (select * from matchloom.nodes where group_id = ${id} order by md5(reference_id) limit ${fresh}) owner
        join matchloom.potential_matches m using (group_id, side, reference_id) where rank = 1 on conflict do nothing`);
    const ids = (await query(`select reference_id from matchloom.nodes where group_id = ${none.id}`)).map(
      (row) => row.reference_id,
    );
    const loom = await open(none.stored.settings);
    try {
      const [plain, barred] = sides.map(({ domain }) => loom.group('profiles', { domain }));
      await excludeListed(many);
      const [bare, read] = await inTurns(ids, 500, [(id) => plain.matches(id), (id) => barred.matches(id)]);
      const { metadata } = await plain.getNode(ids[0]);
      const [search, listedBy] = await inTurns(ids, 20, [() => plain.search(metadata), (id) => plain.listedBy(id)]);

      await excludeListed(none);
      const [alone, amongMany] = [await none.stored.cycle('incremental'), await many.stored.cycle('incremental')];
      findings.add(
        `\`profiles\` ${count(rows)} on Postgres, ${count(OLD_A_NODE * rows)} exclusions and ${count(fresh)} new ones`,
        {
          measure: 'reading a list',
          value: read,
          unit: 'ms',
          beside: { name: 'no exclusions', value: bare },
          atMost: 1.5,
        },
        wall(amongMany, {
          measure: 'repair in a new process, wall',
          beside: { name: 'the new ones alone', value: alone.wall },
          atMost: 2,
        }),
      );
      findings.add(`\`profiles\` ${count(rows)} on Postgres, listed-by`, {
        measure: 'a page of 100',
        value: listedBy,
        unit: 'ms',
        beside: { name: 'a search', value: search },
        atMost: 2,
      });
    } finally {
      await loom.close();
    }
  });
}

/** For each read, the milliseconds of one call in its median round. A first round warms up. */
async function inTurns(ids, calls, reads) {
  const times = reads.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [at, read] of reads.entries()) {
      const started = performance.now();
      for (let call = 0; call < calls; call++) await read(ids[((round * calls + call) * STRIDE) % ids.length]);
      if (round > 0) times[at].push((performance.now() - started) / calls);
    }
  }
  return times.map((rounds) => rounds.sort((a, b) => a - b)[ROUNDS >> 1]);
}
