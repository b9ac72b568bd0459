import { fitModel } from '../../src/model/fit.js';
import { Snapshot } from '../../src/snapshot/snapshot.js';
import { NodeTable } from '../../src/core/node-table.js';

export const cellsOf = (row) => new Map<string, string>(Object.entries<string>(row).filter(([name]) => name !== 'id'));

function tableOf(rows = []) {
  const table = new NodeTable();
  for (const row of rows) table.append(row.id, cellsOf(row));
  return table;
}

export function snapshotOf({ left, right, model, exclusions = [] }: any) {
  const nodes = { left: tableOf(left), right: tableOf(right) };
  return new Snapshot(
    fitModel(model, nodes, { bipartite: Boolean(right), lackingColumn: 'warning' }),
    nodes,
    exclusions,
  );
}

/** A chunk as the oracle gives it: [id, matched id, score, rank]. */
export function rowsOf(snapshot, { side, owners, offsets, partners, scores }) {
  const [ownerIds, partnerIds] = [snapshot.nodes[side].ids, snapshot.nodes[snapshot.partnerSide(side)].ids];
  return [...owners].flatMap((owner, index) =>
    [...partners.subarray(offsets[index], offsets[index + 1])]
      .slice(0, snapshot.model.topK)
      .map((partner, rank) => [ownerIds[owner], partnerIds[partner], scores[offsets[index] + rank] / 1e6, rank + 1]),
  );
}
