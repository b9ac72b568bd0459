import type { Steps } from '../../../core/long-work/steps.js';
import type { Exclusion } from '../../../core/exclusion.js';
import { NodeTable } from '../../../core/node-table.js';
import type { FittedModel } from '../../../model/fit.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { Match } from '../../api/lists.js';
import type { Node } from '../live/live-group.js';
import { factsOfPair, type PairFacts } from './explanations.js';

/** Explains one node against a few partners. A fit is frozen, so the rest of the group is not needed. */
export function* factsAgainst(
  { model, today }: { model: FittedModel; today: string | undefined },
  owner: Node,
  partners: Node[],
  exclusions: readonly Exclusion[] = [],
): Steps<PairFacts[]> {
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  const rows: number[] = [];
  for (const { side, id, cells } of [owner, ...partners]) yield void rows.push(nodes[side].put(id, cells));
  const snapshot = yield* Snapshot.build(model, nodes, exclusions, { today });
  const facts: PairFacts[] = [];
  for (const partnerRow of rows.slice(1)) yield void facts.push(factsOfPair(snapshot, owner.side, rows[0], partnerRow));
  return facts;
}

export function withShares(matches: Match[], facts: PairFacts[]): Match[] {
  return matches.map((match, index) => ({ ...match, fields: facts[index].fields }));
}
