import { count } from '../harness/bench.mjs';
import { besidePeer, cpu } from '../report/findings.mjs';

export const about = 'the same beside FAISS HNSW, DuckDB and datasketch (slow)';

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const ours = await bench.matchProfiles(rows);
  for (const name of ['hnsw', 'duckdb', 'minhash']) {
    // Of several settings the last has the best recall, and so comes nearest to the same work.
    const peer = (await bench.profilesPeer(name, rows)).at(-1);
    if (!peer) continue;
    findings.add(`\`profiles\` ${count(rows)}, exact`, cpu(ours, { beside: besidePeer(peer, peer.tool) }));
    findings.plot(peer.tool, rows, peer.value);
  }
}
