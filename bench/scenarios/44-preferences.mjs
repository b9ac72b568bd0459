import { readFileSync } from 'node:fs';
import { count } from '../harness/bench.mjs';
import { cpu } from '../report/findings.mjs';

export const about = 'balance, and a model with combined rules, a preference and a boost, each beside the plain model';

export async function run(bench, findings) {
  const modelOf = (name) => JSON.parse(readFileSync(bench.model(name), 'utf8'));
  const rows = bench.rows(100_000);
  const profiles = [await bench.table('profiles', rows)];
  for (const topK of [100, 10]) {
    const plain = await bench.match(profiles, { ...modelOf('profiles'), topK });
    const balanced = await bench.match(profiles, { ...modelOf('profiles'), topK, balance: 1 });
    const beside = { name: 'the plain model', value: plain.cpu };
    findings.add(`\`profiles\` ${count(rows)} with \`balance\`, K = ${topK}`, cpu(balanced, { beside, atMost: 8 }));
  }

  const tables = [await bench.table('candidates', rows), await bench.table('jobs', rows / 2)];
  const { fields, rules } = modelOf('jobs');
  const inDemand = { rule: 'is', side: 'right', column: 'trade', values: ['trade0', 'trade1'] };
  const rich = {
    fields: [
      ...fields.map((field) => (field.column === 'years' ? { ...field, prefer: 'atLeast' } : field)),
      { column: 'salary', compare: 'boost', side: 'right', from: 20_000, to: 120_000 },
    ],
    rules: [
      ...rules,
      { rule: 'any', rules: [inDemand, { rule: 'near', column: ['lat', 'lon'], km: 800 }] },
      { rule: 'covers', column: 'language', wanted: 'language' },
    ],
  };
  const beside = { name: 'the plain model', value: (await bench.match(tables, 'jobs')).cpu };
  findings.add(
    `\`candidates\` ${count(rows)} × \`jobs\` ${count(rows / 2)} with \`any\`, \`covers\`, \`prefer\` and a boost`,
    cpu(await bench.match(tables, rich), { beside, atMost: 2 }),
  );
}
