import type { Decision, Goal } from '../../assign/assign.js';
import { PairFinder } from '../../assign/pair-finder.js';
import { type PricedOptions, PricedSearch } from '../../search/priced-search.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import type { AssignmentSummary } from '../api/assignment.js';
import type { NodeCapacities } from './capacities.js';
import { byId, loadsOf } from './summary.js';

/** The right nodes that got fewer partners than their minimum, in the order of their ids, and why. */
export async function unmetMinimums(
  snapshot: Snapshot,
  decision: Decision,
  capacities: NodeCapacities,
  goal: Goal,
  options: PricedOptions,
): Promise<AssignmentSummary['unmetMinimums']> {
  const { rightMin } = capacities;
  const { right } = snapshot.nodes;
  const loads = loadsOf(snapshot, decision);
  const short = right.liveRows().filter((row) => loads[row] < rightMin[row]);
  if (short.length === 0) return [];
  const possible = await possiblePartners(snapshot, short, capacities, options);

  const reasonFor = (row: number): string => {
    const count = possible.get(row) ?? rightMin[row];
    if (count === 0) return 'The rules, the exclusions and the threshold leave it no partner.';
    if (count < rightMin[row])
      return `The rules, the exclusions and the threshold leave it only ${count} to choose from.`;
    if (goal === 'stable') return 'A stable assignment takes no account of minimums.';
    return 'Those that it could have are kept elsewhere, or needed for other minimums.';
  };
  return Array.from(short, (row) => ({
    referenceId: right.ids[row],
    minimum: rightMin[row],
    partners: loads[row],
    reason: reasonFor(row),
  })).sort((a, b) => byId(a.referenceId, b.referenceId));
}

/** How many left nodes each of these right rows could be paired with. Rows that have plenty are left out. */
async function possiblePartners(
  snapshot: Snapshot,
  rows: Int32Array,
  { leftMax, rightMin }: NodeCapacities,
  options: PricedOptions,
): Promise<Map<number, number>> {
  const search = new PricedSearch(snapshot, options);
  try {
    const finder = new PairFinder(search);
    const counts = new Map(Array.from(rows, (row) => [row, 0]));
    const query = {
      owners: rows.map((row) => finder.nodeOf('right', row)),
      partners: finder.nodesOf('left', (node) => leftMax[finder.rows[node]] > 0),
      depth: rows.reduce((most, row) => Math.max(most, rightMin[row]), 1),
    };
    await finder.lists(query, (node, partners, _, isWhole) =>
      isWhole ? counts.set(finder.rows[node], partners.length) : counts.delete(finder.rows[node]),
    );
    return counts;
  } finally {
    await search.close();
  }
}
