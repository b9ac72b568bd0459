import { count } from '../harness/bench.mjs';
import { exposures } from '../harness/read-lists.mjs';
import { cpu } from '../report/findings.mjs';

export const about = '200,000 clones and a flat group: time in proportion to N × K, and even exposure';

const K = 100;
const CLONES = { topK: K, fields: ['plan', 'region'].map((column) => ({ column, compare: 'category' })) };
const FLAT = { topK: K, fields: [] };
/** Four times the rows cost 4 times as much if time follows N × K, and 16 times if it follows N². */
const MOST_FOR_FOUR_TIMES_THE_ROWS = 5;

export async function run(bench, findings) {
  const quarter = bench.rows(50_000);
  const rows = 4 * quarter;
  for (const [name, model] of Object.entries({ '`clones`': CLONES, Flat: FLAT })) {
    const small = await bench.match([await bench.table('clones', quarter)], model);
    const large = await bench.match([await bench.table('clones', rows)], model, { inspect: exposures });
    findings.add(
      `${name} ${count(rows)}`,
      cpu(large, {
        beside: { name: `${count(quarter)} rows`, value: small.cpu },
        atMost: MOST_FOR_FOUR_TIMES_THE_ROWS,
      }),
      { measure: 'most lists a node is in', value: large.found.at(-1), beside: { name: 'K', value: K }, atMost: 3 },
    );
  }

  const [left, right] = [5000, 50];
  const tables = [await bench.table('clones', left), await bench.table('clones', right)];
  const { found } = await bench.match(tables, { topK: 1, fields: [] }, { inspect: exposures });
  const beside = { name: 'its share', value: left / right };
  findings.add(
    `Flat ${count(left)} × ${right}, K = 1`,
    { measure: 'fewest lists a node is in', value: found.length < right ? 0 : found[0], beside, atLeast: 1 / 3 },
    { measure: 'most lists a node is in', value: found.at(-1), beside, atMost: 3 },
  );
}
