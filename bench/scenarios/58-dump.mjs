import { rmSync, statSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { storedGroup } from '../harness/stored-group.mjs';
import { memory, wall } from '../report/findings.mjs';

export const about =
  'dump and load of a million profiles on Postgres, beside their import and a quarter of them (slow)';

export async function run(bench, findings) {
  const rows = bench.rows(1_000_000);
  const quarter = await importDumpAndLoad(bench, Math.round(rows / 4));
  const whole = await importDumpAndLoad(bench, rows);
  const work = `\`profiles\` ${count(rows)} on Postgres`;
  findings.add(work, { measure: 'size of the dump', value: whole.megabytes, unit: 'MB' });
  for (const step of ['dump', 'load']) {
    findings.add(
      work,
      wall(whole[step], { measure: `${step}, wall`, beside: { name: 'import', value: whole.import.wall }, atMost: 2 }),
      memory(whole[step], {
        measure: `${step}, peak memory`,
        beside: { name: 'a quarter of the nodes', value: quarter[step].megabytes },
        atMost: 1.25,
      }),
    );
  }
}

function importDumpAndLoad(bench, rows) {
  return withPostgres(async ({ url }) => {
    const [group, file] = [storedGroup(bench, url), bench.path('dump.jsonl')];
    const imported = await group.import(rows);
    const dump = await matchloom('dump', 'profiles', '-o', file, ...group.flags);
    const load = await matchloom('load', file, '--as', 'copy', '--json', ...group.flags);
    if (JSON.parse(load.output).nodes !== rows) throw new Error(`Expected ${rows} nodes, but got: ${load.output}`);
    const megabytes = statSync(file).size / 1e6;
    rmSync(file);
    return { import: imported, dump, load, megabytes };
  });
}
