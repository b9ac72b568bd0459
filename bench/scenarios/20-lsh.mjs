import { count } from '../harness/bench.mjs';
import { trueRecall } from '../harness/read-lists.mjs';
import { besidePeer, cpu, memory, wall } from '../report/findings.mjs';

export const about = 'a million profiles by LSH, with its true recall by brute force on a sample';

export async function run(bench, findings) {
  const [rows, peerRows] = [bench.rows(1_000_000), bench.rows(100_000)];
  const table = await bench.table('profiles', rows);
  const [flat] = await bench.profilesPeer('flat', peerRows);
  const inspect = (lists) => trueRecall(lists, table, bench.model('profiles'));
  const ours = await bench.match([table], 'profiles', { search: 'lsh', inspect });
  // Where exact search is cheaper the product uses that, and reports no recall.
  const reported = /Recall on a sample: ([01]\.\d+)/.exec(ours.notes)?.[1];
  if (!reported && !ours.notes.includes('Searching exactly')) throw new Error(`No method is named in:\n${ours.notes}`);
  const method = reported ? 'LSH' : 'exact, though LSH was asked for';

  findings.add(
    `\`profiles\` ${count(rows)}, ${method}`,
    cpu(ours, { beside: besidePeer(flat, `FAISS flat on ${count(peerRows)}`), atMost: 3 }),
    wall(ours),
    memory(ours, { atMost: 3000 }),
    { measure: 'true recall', value: ours.found, atLeast: 0.95 },
    { measure: 'error of the reported recall', value: Math.abs(Number(reported ?? 1) - ours.found), atMost: 0.03 },
  );
  if (reported) findings.plot('matchloom, LSH', rows, ours.cpu);
}
