import { readFileSync } from 'node:fs';
import { besidePeer, cpu, memory } from '../report/findings.mjs';
import { count } from './bench.mjs';
import { medianPair } from './measure.mjs';
import { Unavailable } from './postgres.mjs';

const MODEL = { topK: 10, fields: [{ column: 'embedding', compare: 'vector' }] };
/** FAISS sums in 32-bit floats. */
const SCORE_TOLERANCE = 1e-5;

/** The mean last score of the first 100 lists, as the peer gives it. */
function meanLastScore(lists) {
  const [header, ...lines] = readFileSync(lists, 'utf8').split(/\r?\n/);
  const column = header.split(',').indexOf('compatibility_score');
  const entriesOf = (row) => lines.filter((line) => line.startsWith(`e${row},`));
  const scores = Array.from({ length: 100 }, (_, row) => Number(entriesOf(row).at(-1).split(',')[column]));
  return scores.reduce((sum, score) => sum + score) / scores.length;
}

/** A scenario of exact search from Parquet, beside FAISS flat, as the median of three pairs of runs. */
export function embeddingsScenario({ kind = 'topics', rows: fullRows, length, mostCpu, mostMegabytes }) {
  const nameOf = (rows) => `${count(rows)} of ${count(length)}${kind === 'noise' ? ' that are pure noise' : ''}`;
  async function run(bench, findings) {
    const [rows, file] = [bench.rows(fullRows), bench.path('embeddings.parquet')];
    async function timePeer() {
      const peer = await bench.peer('embeddings', file, kind, rows, length, MODEL.topK);
      if (!peer) throw new Unavailable('the Python of the peers writes its Parquet file');
      return { ...peer, cpu: peer.value };
    }
    const [flat, ours] = await medianPair(
      'cpu',
      timePeer,
      () => bench.match([file], MODEL, { inspect: meanLastScore }),
      3,
    );
    if (!(Math.abs(ours.found - flat.result) < SCORE_TOLERANCE))
      throw new Error(`The lists end at a mean score of ${ours.found}, and those of FAISS at ${flat.result}.`);
    findings.add(
      `Embeddings, ${nameOf(rows)}, K = ${MODEL.topK}`,
      cpu(ours, { beside: besidePeer(flat), atMost: mostCpu }),
      memory(ours, { atMost: mostMegabytes }),
    );
  }
  return { about: `embeddings from Parquet, ${nameOf(fullRows)}, beside FAISS flat`, run };
}
