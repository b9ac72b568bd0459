import { count } from '../harness/bench.mjs';
import { medianPair } from '../harness/measure.mjs';
import { trueRecall } from '../harness/read-lists.mjs';
import { besidePeer, cpu, memory, wall } from '../report/findings.mjs';

export const about = 'exact search of 100,000 profiles, beside FAISS flat, on one thread and two';

export async function run(bench, findings) {
  const rows = bench.rows(100_000);
  const table = await bench.table('profiles', rows);
  const [flat] = await bench.profilesPeer('flat', rows);
  const usual = await bench.matchProfiles(rows);
  const inspect = (lists) => trueRecall(lists, table, bench.model('profiles'));
  const { found } = await bench.match([table], 'profiles', { inspect });
  const onThreads = (threads) => () => bench.match([table], 'profiles', { threads });
  const [twoThreads, oneThread] = await medianPair('wall', onThreads(2), onThreads(1));

  findings.add(
    `\`profiles\` ${count(rows)}, exact`,
    cpu(usual, { beside: besidePeer(flat, 'FAISS flat'), atMost: 1 / 10, ofEarlier: 0.6 }),
    memory(usual, { atMost: 600 }),
    wall(twoThreads, {
      measure: 'wall, two threads',
      beside: { name: 'one thread', value: oneThread.wall },
      atMost: 0.6,
    }),
    { measure: 'true recall', value: found, atLeast: 1 },
  );
}
