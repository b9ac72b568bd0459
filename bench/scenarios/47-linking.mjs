import { writeFileSync } from 'node:fs';
import { evaluate, link } from '../../dist/index.js';
import { count } from '../harness/bench.mjs';
import { matchloom } from '../harness/measure.mjs';
import { cpu, memory } from '../report/findings.mjs';
import { customerFile, range, shareKeepingName, truePairs, withDuplicates } from '../workloads/customer-files.mjs';

export const about = '`link` on invented customers: strangers, three monthly files, and 100,000 rows beside `match`';

const AGAIN = 0.2;
const percent = (measure, share, target) => ({ measure, value: 100 * share, unit: '%', ...target });

export async function run(bench, findings) {
  const [left, right] = [range(0, 1000), range(2000, 3000)].map((people, at) => customerFile(people, at + 1).rows);
  const { summary } = await link({ left, right });
  findings.add(
    'Two files of 1,000 `customers` that share nobody',
    percent('linked', summary.linked / 1000, { atMost: 5 }),
  );
  findings.add(
    'Three monthly files of 5,000 `customers`',
    percent('keep their name', await monthly(), { atLeast: 97 }),
  );

  const rows = bench.rows(100_000);
  for (const [name, filesOf] of Object.entries({ 'one file': oneFile, 'two files': twoFiles })) {
    const [quarter, whole] = [await measured(bench, filesOf(rows / 4)), await measured(bench, filesOf(rows))];
    const lists = await matchloom(
      'match',
      ...whole.paths,
      '--preset',
      'linkage',
      '-k',
      10,
      '-o',
      bench.path('lists.csv'),
    );
    findings.add(
      `${count(rows)} \`customers\` in ${name}`,
      cpu(whole, { beside: { name: '`match -k 10`', value: lists.cpu }, atMost: 2 }),
      memory(whole, { beside: { name: 'a quarter of the rows', value: quarter.megabytes }, atMost: 4 }),
      percent('F1', whole.f1),
    );
  }
}

function oneFile(rows) {
  return [customerFile(withDuplicates(range(0, rows), AGAIN).slice(0, rows), 1)];
}

/** Half of each file's people are in the other. */
function twoFiles(rows) {
  const quarter = Math.round(rows / 4);
  return [customerFile(range(0, 2 * quarter), 1), customerFile(range(quarter, 3 * quarter), 2)];
}

async function measured(bench, files) {
  const paths = files.map(({ rows }) => {
    const path = bench.path('customers.csv');
    writeFileSync(
      path,
      [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `${cells.join()}\n`).join(''),
    );
    return path;
  });
  const links = bench.path('links.csv');
  const result = await matchloom('link', ...paths, '-o', links);
  return { ...result, paths, f1: (await evaluate({ links, truth: truePairs(...files) })).f1 };
}

/** Each month a fifth of the people leave, as many come, and every row is typed and numbered anew. Gives the worse month. */
async function monthly() {
  const months = [];
  for (const month of [0, 1, 2]) {
    const file = customerFile(withDuplicates(range(800 * month, 800 * month + 4000), AGAIN, month), 10 + month);
    const [earlier, clusters] = months.at(-1) ?? [];
    months.push([file, (await link({ left: file.rows, previous: earlier && { rows: earlier.rows, clusters } })).rows]);
  }
  return Math.min(shareKeepingName(months[0], months[1]), shareKeepingName(months[1], months[2]));
}
