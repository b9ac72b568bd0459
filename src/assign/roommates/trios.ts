import type { Steps } from '../../core/long-work/steps.js';
import { BestList } from '../../scoring/best-list.js';
import { Scorer } from '../../scoring/scorer.js';
import { Edges } from '../graph.js';
import type { PairFinder } from '../pair-finder.js';

/** Each node in turn joins the pair with which it scores best, if all three accept each other. A pair takes one. */
export function* joinPairs(finder: PairFinder, leftOver: Int32Array, pairs: Edges): Steps<Edges> {
  const view = finder.viewOf('left');
  const [scorer, list] = [new Scorer(view), new BestList(view, 1)];
  const loads = pairs.loads(finder.nodes);
  let open: [number, number][] = [];
  pairs.forEach((a, b) => loads[a] === 1 && loads[b] === 1 && open.push([a, b]));

  const joined = new Edges();
  const scoreOfRow = new Float64Array(view.partnerHashes.length / 2);
  const scoreOf = (node: number): number => scoreOfRow[finder.rows[node]];
  for (const node of leftOver) {
    scoreOfRow.fill(-Infinity);
    list.start(finder.rows[node]);
    const members = Int32Array.from(open.flat(), (member) => finder.rows[member]);
    yield scorer.scoreAll(list.owner, members, (rows, scores, count) => {
      for (let i = 0; i < count; i++)
        if (scores[i] >= view.leastScore && list.mayList(rows[i])) scoreOfRow[rows[i]] = scores[i];
    });
    const sums = open.map(([a, b]) => scoreOf(a) + scoreOf(b));
    const best = sums.reduce((most, sum, at) => (sum > (sums[most] ?? -Infinity) ? at : most), -1);
    if (best < 0) continue;
    for (const member of open[best]) joined.add(node, member, scoreOf(member));
    open = open.toSpliced(best, 1);
  }
  return joined;
}
