import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { withService } from '../harness/service.mjs';
import { storedGroup } from '../harness/stored-group.mjs';

export const about = "the console's search for people, embedded and on Postgres";

/** A search that finds nobody reads every node. */
const ABSENT = ['zzyzx', 'Ångström Zoë', 'nobody by this name'];

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const work = `The console's search of \`profiles\` ${count(rows)}`;
  findings.add(`${work}, embedded`, ...(await measure(storedGroup(bench), rows)));
  await withPostgres(async ({ url }) => {
    findings.add(`${work}, on Postgres`, ...(await measure(storedGroup(bench, url), rows)));
  });
}

async function measure(group, rows) {
  await group.import(rows);
  const key = (await matchloom('key', 'create', 'default', ...group.flags)).output.trim();
  await group.cycle('full');

  return withService('serve', group.flags, async ({ url }) => {
    async function millisecondsFor(find) {
      const start = performance.now();
      const query = new URLSearchParams({ find, limit: '10' }).toString();
      const response = await fetch(`${url}/console/domains/default/groups/profiles/nodes?${query}`, {
        headers: { authorization: `Bearer ${key}` },
      });
      const { items } = await response.json();
      if (items?.length !== 0) throw new Error(`The search for "${find}" did not come back empty.`);
      return performance.now() - start;
    }
    // The first request loads code, as the page's own does before anyone has typed.
    await millisecondsFor('qqq');
    const times = [];
    for (const find of ABSENT) times.push(await millisecondsFor(find));
    return [{ measure: 'slowest search that finds nobody', value: Math.max(...times), unit: 'ms', atMost: 1000 }];
  });
}
