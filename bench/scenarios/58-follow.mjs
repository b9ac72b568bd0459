import { writeFileSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { matchloom, run as runProgram } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';

export const about = "An application's writes to a followed table, beside the same table unfollowed";

const SECONDS = 3;
const ROUNDS = 3;

const tableOf = (name, rows) => `
  create table ${name} (id integer primary key, city text, age integer, interests text[], about text);
  insert into ${name}
  select n, 'city ' || n % 50, 20 + n % 40, array['tag' || n % 7, 'tag' || n % 11], repeat(md5(n::text), 4)
  from generate_series(1, ${rows}) n;
  alter table ${name} owner to matchloom;`;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The tables take turns, so that a slow moment of the machine's falls on both. */
async function medians(measureOn) {
  const found = { plain: [], followed: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const table of Object.keys(found)) found[table].push(await measureOn(table));
  return { plain: median(found.plain), followed: median(found.followed) };
}

export function run(bench, findings) {
  return withPostgres(async ({ url, query, program }) => {
    const rows = bench.rows(100_000);
    const flags = ['--data', bench.path('data'), '--database-url', url];
    await query(tableOf('plain', rows) + tableOf('followed', rows));
    await matchloom('group', 'create', 'users', ...flags);
    await matchloom('follow', 'users', 'public.followed', '--id', 'id', ...flags);
    await query('vacuum analyze');

    const rateOf = (commit) => async (table) => {
      const script = bench.path('update.sql');
      writeFileSync(script, `\\set id random(1, ${rows})\nupdate public.${table} set age = age + 1 where id = :id;\n`);
      const target = `${url}?options=-csynchronous_commit%3D${commit}`;
      const { output } = await runProgram(program('pgbench'), ['-n', '-c', 2, '-T', SECONDS, '-f', script, target]);
      return Number(/^tps = ([\d.]+)/m.exec(output)[1]);
    };
    const [durable, inMemory] = [await medians(rateOf('on')), await medians(rateOf('off'))];
    const bulk = await medians(async (table) => {
      await query(`vacuum ${table}`);
      const started = performance.now();
      await query(`update ${table} set age = age + 1`);
      return (performance.now() - started) / 1000;
    });
    const [{ 'QUERY PLAN': plans }] = await query('explain (analyze, format json) update followed set age = age + 1');
    const calls = plans[0].Triggers.reduce((sum, trigger) => sum + trigger.Calls, 0);

    const compared = ({ plain, followed }) => ({ value: followed, beside: { name: 'unfollowed', value: plain } });
    findings.add(
      `A followed table of ${count(rows)} rows`,
      { measure: 'single-row updates by pgbench', unit: '/s', ...compared(durable), atLeast: 0.5 },
      { measure: 'the same, with no wait for the disk', unit: '/s', ...compared(inMemory), atLeast: 0.5 },
      { measure: 'an update of every row, wall', unit: 's', ...compared(bulk) },
      { measure: 'calls of a trigger in that update', value: calls, unit: '', atMost: 1 },
    );
  });
}
