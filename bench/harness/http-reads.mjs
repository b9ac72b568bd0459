import { Agent, get } from 'node:http';

const CONNECTIONS = 4;
const MOST_READS = 200_000;
const DEADLINE_MILLISECONDS = 60_000;
/** A prime, so that reads spread over the whole group and not over one cached corner. */
const STRIDE = 7919;

/** Reads the lists of `ids`, each connection asking again once it has its answer, until `signal` aborts. */
export async function readListsOverHttp({ groupUrl, key, ids, signal }) {
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const options = { agent, headers: { authorization: `Bearer ${key}` }, timeout: DEADLINE_MILLISECONDS };
  const milliseconds = [];
  let [asked, errors] = [0, 0];

  async function keepReading() {
    do {
      const id = ids[(asked++ * STRIDE) % ids.length];
      const sent = performance.now();
      if (!(await givesList(`${groupUrl}/nodes/${encodeURIComponent(id)}/matches`, options))) errors++;
      milliseconds.push(performance.now() - sent);
    } while (!signal.aborted && asked < MOST_READS);
  }

  const started = performance.now();
  await Promise.all(Array.from({ length: CONNECTIONS }, keepReading));
  const seconds = (performance.now() - started) / 1000;
  agent.destroy();
  milliseconds.sort((a, b) => a - b);
  const percentile = (share) => milliseconds[Math.ceil(share * milliseconds.length) - 1];
  return { errors, rate: asked / seconds, p99: percentile(0.99), slowest: percentile(1) };
}

function givesList(url, options) {
  return new Promise((resolve) => {
    const request = get(url, options, (response) => {
      const isList = (chunks) => response.statusCode === 200 && chunks.join('').includes('"rank":1}');
      resolve(response.toArray().then(isList, () => false));
    });
    request.on('timeout', () => request.destroy()).on('error', () => resolve(false));
  });
}
