import type { Decision, Goal } from '../../assign/assign.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import type { AssignmentRow, AssignmentSummary } from '../api/assignment.js';

const LOWEST_PAIRS = 5;

export function byId(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** The partners of each right node, by row; in a symmetric group, of each node. */
export function loadsOf(snapshot: Snapshot, { pairs }: Decision): Int32Array {
  const loads = new Int32Array(snapshot.nodes[snapshot.partnerSide('left')].size);
  for (const { left, right } of pairs) {
    loads[right]++;
    if (!snapshot.model.bipartite) loads[left]++;
  }
  return loads;
}

export function summaryOf(
  snapshot: Snapshot,
  decision: Decision,
  rows: readonly AssignmentRow[],
  { goal, evenShare, unmet }: { goal: Goal; evenShare: number | null; unmet: AssignmentSummary['unmetMinimums'] },
): AssignmentSummary {
  const { pairs, open, firstChoices, fillingRightMax = null } = decision;
  const scores = Int32Array.from(pairs, ({ score }) => score).sort();
  const loads = loadsOf(snapshot, decision);
  const partners = snapshot.nodes[snapshot.partnerSide('left')].liveRows();
  const [paired, reasons] = [rows.filter(({ reason }) => reason === null), rows.flatMap(({ reason }) => reason ?? [])];
  return {
    goal,
    proof: ({ none: 'none', near: 'most-pairs', optimal: goal === 'stable' ? 'stable' : 'optimal' } as const)[
      decision.proof
    ],
    pairs: pairs.length,
    kept: pairs.filter(({ isKept }) => isKept).length,
    trios: snapshot.model.bipartite ? 0 : triosIn(decision, loads),
    scores: spreadOf(scores),
    lowest: lowestOf(paired, (scores[LOWEST_PAIRS - 1] ?? Infinity) / SCORE_UNIT, snapshot.model.bipartite),
    placed: new Set(paired.map(({ referenceId }) => referenceId)).size,
    firstChoices,
    open: {
      places: reasons.length,
      nodes: open.length,
      reasons: Array.from(countsOf(reasons), ([reason, places]) => ({ reason, places })).sort(
        (a, b) => b.places - a.places || byId(a.reason, b.reason),
      ),
    },
    loads: Array.from(countsOf(partners.map((row) => loads[row]).sort()), ([load, nodes]) => ({
      partners: load,
      nodes,
    })),
    evenShare,
    fillingRightMax,
    unmetMinimums: unmet,
  };
}

/** Only a trio gives a node that was assigned a second partner. */
function triosIn({ pairs }: Decision, loads: Int32Array): number {
  const members = pairs.flatMap(({ left, right, isKept }) => (!isKept && loads[left] > 1 ? [left, right] : []));
  return new Set(members).size / 3;
}

function spreadOf(sorted: Int32Array): AssignmentSummary['scores'] {
  const { length } = sorted;
  if (length === 0) return null;
  const sum = sorted.reduce((total, score) => total + score, 0);
  return {
    sum: sum / SCORE_UNIT,
    mean: Math.round(sum / length) / SCORE_UNIT,
    min: sorted[0] / SCORE_UNIT,
    median: Math.round((sorted[(length - 1) >> 1] + sorted[length >> 1]) / 2) / SCORE_UNIT,
    max: sorted[length - 1] / SCORE_UNIT,
  };
}

function lowestOf(paired: AssignmentRow[], highest: number, bipartite: boolean): AssignmentSummary['lowest'] {
  return paired
    .filter((row) => row.score! <= highest && (bipartite || row.referenceId < row.matchedReferenceId!))
    .map((row) => ({ referenceId: row.referenceId, matchedReferenceId: row.matchedReferenceId!, score: row.score! }))
    .sort(
      (a, b) =>
        a.score - b.score || byId(a.referenceId, b.referenceId) || byId(a.matchedReferenceId, b.matchedReferenceId),
    )
    .slice(0, LOWEST_PAIRS);
}

function countsOf<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}
