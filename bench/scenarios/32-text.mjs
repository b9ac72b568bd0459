import { count } from '../harness/bench.mjs';
import { shareFindingTwin } from '../harness/read-lists.mjs';
import { besidePeer, cpu } from '../report/findings.mjs';

export const about = "50,000 product names against their mistyped copies, beside SciPy's sparse product";

const MODEL = { topK: 10, fields: [{ column: 'name', compare: 'text' }] };

export async function run(bench, findings) {
  const rows = bench.rows(50_000);
  const tables = [await bench.table('products', rows), await bench.table('offers', rows)];
  const scipy = await bench.peer('text', ...tables, MODEL.topK);
  const ours = await bench.match(tables, MODEL, { inspect: (lists) => shareFindingTwin(lists, rows) });
  findings.add(
    `Text, ${count(rows)} × ${count(rows)}, K = ${MODEL.topK}`,
    cpu(ours, { beside: besidePeer(scipy), atMost: 1 / 3 }),
    { measure: 'lists that hold the copy', value: 100 * ours.found, unit: '%' },
  );
}
