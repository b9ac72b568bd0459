import { count } from '../harness/bench.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';
import { memory, wall } from '../report/findings.mjs';

export const about = 'the same on the embedded database';

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const work = `\`profiles\` ${count(rows)}, embedded`;
  const group = storedGroup(bench);
  findings.add(work, wall(await group.import(rows), { measure: 'import, wall' }));
  const full = await group.cycle('full');
  findings.add(work, wall(full, { measure: 'full cycle, wall' }), memory(full));

  await group.changeNodes();
  const beside = { name: 'full cycle', value: full.wall };
  findings.add(work, wall(await group.cycle('incremental'), { measure: `${CHANGED_NODES} changes, wall`, beside }));
  findings.add(work, wall(await group.cycle('idle'), { measure: 'idle cycle, wall' }));
}
