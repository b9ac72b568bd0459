// A pair has one score, so taking pairs by falling score is stable. That needs only the start of each node's list:
// a node waits for the next round once the scores fall below the end of its list, where it might have a better partner.
import { sortRows } from '../search/sort-rows.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { openLists, type Problem } from './candidates.js';
import { Edges } from './graph.js';

/** The entries of one round's lists, past which they grow no longer. */
const MOST_ENTRIES = 4e6;

export async function stablePairs(problem: Problem): Promise<Edges> {
  const { finder, capacities } = problem;
  const room = capacities.max.slice();
  const paired = new Map(problem.kept);
  const pairs = new Edges();
  let open = Int32Array.from(room.keys()).filter((node) => room[node] > 0);
  for (let { depth } = problem; open.length > 0;) {
    const { edges, ends } = await listsOf({ ...problem, kept: paired }, open, depth);
    const waits = new Uint8Array(finder.nodes);
    for (const at of byFallingScore(edges)) {
      const [a, b, score] = edges.words.subarray(3 * at, 3 * at + 3);
      if (room[a] === 0 || room[b] === 0) continue;
      if (waits[a] || waits[b] || score < ends[a] || score < ends[b]) waits[a] = waits[b] = 1;
      else {
        pairs.add(a, b, score);
        if (--room[a] > 0) paired.set(a, [...(paired.get(a) ?? []), b]);
        if (--room[b] > 0) paired.set(b, [...(paired.get(b) ?? []), a]);
      }
    }
    const before = open.length;
    open = open.filter((node) => room[node] > 0 && (waits[node] || ends[node] >= 0));
    // Where all want the same few, a round settles no more of those than a list holds.
    if (2 * open.length > before && 2 * depth * open.length <= MOST_ENTRIES) depth *= 2;
  }
  return pairs;
}

/** `ends` holds the score at which each list stops, or -1 where it holds all partners. */
async function listsOf(problem: Problem, open: Int32Array, depth: number): Promise<{ edges: Edges; ends: Int32Array }> {
  const { finder } = problem;
  const [edges, ends] = [new Edges(), new Int32Array(finder.nodes).fill(-1)];
  const [lefts, rights] = [open.filter((node) => node < finder.lefts), open.filter((node) => node >= finder.lefts)];
  const searches =
    finder.lefts === finder.nodes
      ? [[lefts, lefts]]
      : [
          [lefts, rights],
          [rights, lefts],
        ];
  for (const [owners, partners] of searches) {
    const query = { owners, partners, depth: depth * Math.ceil(partners.length / Math.max(1, owners.length)) };
    await openLists(problem, query, 0, (owner, found, scores, isWhole) => {
      found.forEach((partner, at) => edges.add(owner, partner, scores[at]));
      if (!isWhole) ends[owner] = scores.at(-1) ?? SCORE_UNIT;
    });
  }
  edges.deduplicate(finder.nodes);
  return { edges, ends };
}

function byFallingScore({ length, words }: Edges): Int32Array {
  const all = Int32Array.from({ length }, (_, at) => at);
  return sortRows(
    all,
    all.map((at) => SCORE_UNIT - words[3 * at + 2]),
  );
}
