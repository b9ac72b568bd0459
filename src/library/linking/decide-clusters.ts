import { findClusters } from '../../link/clusters.js';
import type { Evidence } from '../../link/evidence.js';
import { compareIds, nameClusters } from '../../link/names.js';
import type { Records } from '../../link/records.js';
import type { ClusterRow, Clusters } from '../api/linking.js';
import type { RowPair } from '../assignment/kept-pairs.js';
import { refuseKept } from './decide-links.js';
import type { Previous } from './previous.js';

export function decideClusters(records: Records, evidence: Evidence, kept: RowPair[], previous?: Previous): Clusters {
  const { snapshot } = records;
  const { ids } = snapshot.nodes.left;
  const isShown = (row: number): boolean => !previous?.nameOf.has(row);
  const { partition, outOfScale, doubtful, nearMisses } = findClusters(records, evidence, {
    isShown,
    join(into) {
      const fault = 'joins, through other kept pairs, rows that a rule or an exclusion keeps apart';
      const faults = kept.map(([one, other]) => (into.join(one, other) ? undefined : fault));
      refuseKept(snapshot, kept, faults);
      for (const rows of previous?.clusters ?? []) into.joinAll(rows);
    },
  });

  const shown = [...ids.keys()].filter(isShown).sort((a, b) => compareIds(ids[a], ids[b]));
  const members = new Map<number, number[]>();
  for (const row of shown) {
    const cluster = partition.clusterOf[row];
    if (!members.get(cluster)?.push(row)) members.set(cluster, [row]);
  }
  const earlierNamesIn = (cluster: number): string[] => [
    ...new Set(partition.rowsOf(cluster).flatMap((row) => previous?.nameOf.get(row) ?? [])),
  ];
  const unnamed = [...members].map(([cluster, [first]]) => ({
    leastId: ids[first],
    earlierNames: earlierNamesIn(cluster),
  }));
  const names = nameClusters(unnamed, previous);
  const nameOf = new Map([...members.keys()].map((cluster, at) => [cluster, names[at]]));

  const rowOf = (row: number): ClusterRow => {
    const cluster = partition.clusterOf[row];
    const { name, inherited } = nameOf.get(cluster)!;
    const named = { referenceId: ids[row], clusterId: name };
    const near = nearMisses.get(row);
    if (near !== undefined) {
      const nearClusterId = nameOf.get(partition.clusterOf[near])?.name ?? previous!.nameOf.get(near);
      return { ...named, status: 'review', nearClusterId };
    }
    if (outOfScale.has(row) || doubtful.has(row)) return { ...named, status: 'review' };
    if (previous) return { ...named, status: inherited === 0 ? 'new' : inherited === 1 ? 'known' : 'merged' };
    return { ...named, status: members.get(cluster)!.length > 1 ? 'linked' : 'unique' };
  };
  const byCluster = [...members.values()].flat().filter((row) => !nearMisses.has(row));
  const huge = byCluster.filter((row) => outOfScale.has(row));
  const inDoubt = byCluster.filter((row) => doubtful.has(row) && !outOfScale.has(row));
  const decided = byCluster.filter((row) => !outOfScale.has(row) && !doubtful.has(row));
  const rows = [...nearMisses.keys(), ...inDoubt, ...huge, ...decided].map(rowOf);
  const statuses: Clusters['summary']['statuses'] = {};
  for (const { status } of rows) statuses[status] = (statuses[status] ?? 0) + 1;
  return {
    kind: 'clusters',
    rows,
    summary: {
      rows: rows.length,
      clusters: members.size,
      largest: [...members.values()].reduce((most, { length }) => Math.max(most, length), 0),
      statuses,
      nearMisses: nearMisses.size,
      doubtful: inDoubt.length,
      outOfScale: huge.length,
    },
  };
}
