import { count } from '../harness/bench.mjs';
import { besidePeer, cpu } from '../report/findings.mjs';

export const about = 'time against rows, from 10,000 to 300,000, for the chart';

/** The slower peers stop early: `peers` adds their point at 100,000. */
const PEERS_BY_ROWS = [
  [10_000, ['flat', 'hnsw', 'duckdb', 'minhash']],
  [30_000, ['flat', 'hnsw', 'duckdb', 'minhash']],
  [100_000, ['flat']],
  [300_000, ['flat']],
];

export async function run(bench, findings) {
  for (const [full, peers] of PEERS_BY_ROWS) {
    const rows = bench.rows(full);
    const ours = await bench.matchProfiles(rows);
    findings.plot('matchloom, exact', rows, ours.cpu);
    for (const name of peers) {
      const peer = (await bench.profilesPeer(name, rows)).at(-1);
      if (peer) findings.plot(peer.tool, rows, peer.value);
    }
    // `profiles` has the line for this size.
    if (full === 100_000) continue;
    const [flat] = await bench.profilesPeer('flat', rows);
    const atMost = full === 300_000 ? 1 / 20 : undefined;
    findings.add(`\`profiles\` ${count(rows)}, exact`, cpu(ours, { beside: besidePeer(flat, 'FAISS flat'), atMost }));
  }
}
