import { count } from '../harness/bench.mjs';
import { besidePeer, cpu } from '../report/findings.mjs';

export const about = '50,000 vectors of 128 dimensions, beside FAISS flat';

const MODEL = { topK: 10, fields: [{ column: 'embedding', compare: 'vector' }] };

export async function run(bench, findings) {
  const rows = bench.rows(50_000);
  const table = await bench.table('vectors', rows);
  const flat = await bench.peer('vectors', table, MODEL.topK);
  const ours = await bench.match([table], MODEL);
  findings.add(`Vectors, ${count(rows)} of 128, K = ${MODEL.topK}`, cpu(ours, { beside: besidePeer(flat) }));
}
