import { count } from '../harness/bench.mjs';
import { measure } from '../harness/measure.mjs';
import { withPostgres } from '../harness/postgres.mjs';
import { CHANGED_NODES, storedGroup } from '../harness/stored-group.mjs';

export const about = '200 rounds of edits in one process, on both databases: disk and memory stay level';

const ROUNDS = 200;
const MOST_GROWTH = 1.1;

async function editRounds(bench, findings, place, url) {
  const rows = Math.max(bench.rows(100_000), ROUNDS * CHANGED_NODES);
  const group = storedGroup(bench, url);
  await group.import(rows);
  await group.cycle('full');
  const edits = await bench.table('profiles', ROUNDS * CHANGED_NODES, 2);
  const { output, wall } = await measure('bench/harness/edit-rounds.mjs', [
    JSON.stringify(group.settings),
    edits,
    ROUNDS,
  ]);

  // Peaks, since both sizes fall and rise with vacuuming and garbage collection.
  const sizes = JSON.parse(output);
  const peak = (half, size) => Math.max(...half.map((round) => round[size])) / 1e6;
  findings.add(
    `${ROUNDS} rounds of ${CHANGED_NODES} edits to ${count(rows)}, ${place}`,
    { measure: 'a round, wall', value: wall / ROUNDS, unit: 's' },
    ...['disk', 'memory'].map((size) => ({
      measure: `peak ${size}, second half`,
      value: peak(sizes.slice(ROUNDS / 2), size),
      unit: 'MB',
      beside: { name: 'first half', value: peak(sizes.slice(0, ROUNDS / 2), size) },
      atMost: MOST_GROWTH,
    })),
  );
}

export async function run(bench, findings) {
  await withPostgres(({ url }) => editRounds(bench, findings, 'on Postgres', url));
  await editRounds(bench, findings, 'embedded');
}
