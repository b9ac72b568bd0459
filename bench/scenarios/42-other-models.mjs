import { readFileSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { cpu } from '../report/findings.mjs';

export const about = 'models unlike that of profiles, on 50,000 rows, to show any cliff';

const fields = (compare, length) => Array.from({ length }, (_, n) => ({ column: `${compare}${n}`, compare }));
const WIDE = { fields: [...fields('category', 16), ...fields('number', 10), ...fields('list', 4)] };
const TAGGED = {
  fields: [
    { column: 'tags', compare: 'list', weight: 4 },
    { column: 'region', compare: 'category' },
    { column: 'age', compare: 'number', scale: 20 },
  ],
};

export async function run(bench, findings) {
  const rows = bench.rows(50_000);
  const profiles = JSON.parse(readFileSync(bench.model('profiles'), 'utf8'));
  const uneven = { ...profiles, fields: profiles.fields.map((field, n) => ({ ...field, weight: 1000 / 3 ** n })) };
  const beside = { name: `\`profiles\` ${count(rows)}`, value: (await bench.matchProfiles(rows)).cpu };

  for (const [name, kind, model] of [
    ['30 fields', 'wide', WIDE],
    ['Weights from 1,000 to 0.05', 'profiles', uneven],
    ['50,000 distinct items', 'rareItems', TAGGED],
    ['Lists of 100 items', 'longLists', TAGGED],
    ['K = 1,000', 'profiles', { ...profiles, topK: 1000 }],
  ]) {
    findings.add(
      `${name}, ${count(rows)} rows`,
      cpu(await bench.match([await bench.table(kind, rows)], model), { beside }),
    );
  }
}
