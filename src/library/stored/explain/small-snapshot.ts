import type { FittedModel } from '../../../model/fit.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { Cells } from '../../../core/cell.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import { factsOfPair, type PairFacts } from './explanations.js';

/** Explains one node against a few partners. A fit is frozen, so the rest of the group is not needed. */
export function factsAgainst(fitted: FittedModel, side: Side, owner: Cells, partners: Cells[]): PairFacts[] {
  const nodes = { left: new NodeTable(), right: new NodeTable() };
  const row = nodes[side].append('owner', owner);
  const partnerTable = nodes[partnerSideOf(side, fitted.bipartite)];
  const partnerRows = partners.map((cells, index) => partnerTable.append(String(index), cells));
  const snapshot = new Snapshot(fitted, nodes, []);
  return partnerRows.map((partnerRow) => factsOfPair(snapshot, side, row, partnerRow));
}

export function partnerSideOf(side: Side, bipartite: boolean | null): Side {
  return bipartite && side === 'left' ? 'right' : 'left';
}
