import type { Settings } from '../core/settings.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { fetchUnclaimed, type UnclaimedChanges } from '../store/cycle/fetch-unclaimed.js';
import { fetchState } from '../store/cycle/group-state.js';
import type { Source } from './load-nodes.js';
import { loadGroup } from './loaded-group.js';
import type { Database } from '../store/connection/database.js';
import type { SnapshotCache } from './snapshot-cache.js';
import { StoredCells } from '../store/stored-cells.js';

export interface LentSnapshot {
  readonly snapshot: Snapshot;
  /** The group's `lists_token`. While that stays, the stored lists are those of the published snapshot. */
  readonly listsToken: string | null;
}

/**
 * Lends a group under its frozen fit: the nodes that the published lists were made from, or the live ones.
 * `use` must not edit or keep it. Gives undefined if the group has no fit yet.
 */
export function readSnapshot<Value>(
  groupId: string,
  { database, settings, snapshots }: { database: Database; settings: Settings; snapshots: SnapshotCache },
  nodes: 'published' | 'live',
  use: (lent: LentSnapshot) => Value | Promise<Value>,
): Promise<Value | undefined> {
  return snapshots.inTurn(groupId, async (cached) => {
    const read = await database.transaction(async (session) => {
      const state = await fetchState(session, groupId);
      if (state.fitHash === null) return undefined;
      const source: Source = { state, batchSize: settings.fetchBatchSize, fetch: (fetch) => fetch(session) };
      const group = await loadGroup(source, nodes === 'live' ? 'claimed' : 'published', state.fitHash, cached);
      return { group, state, unclaimed: nodes === 'live' ? await fetchUnclaimed(session, state) : undefined };
    }, 'repeatable read, read only');
    if (!read) return undefined;

    const { snapshot } = read.group;
    const undo = read.unclaimed && overlay(snapshot, read.unclaimed);
    try {
      return await use({ snapshot, listsToken: read.state.listsToken });
    } finally {
      undo?.();
      snapshots.keep(groupId, read.group);
    }
  });
}

/** Applies changes that no cycle has claimed, and gives the function that takes them back. */
function overlay(snapshot: Snapshot, { nodes, excluded, allowed }: UnclaimedChanges): () => void {
  const cells = new StoredCells();
  const before = nodes
    .filter(({ side }) => snapshot.sides.includes(side))
    .map(({ side, id, metadata }) => {
      const table = snapshot.nodes[side];
      const row = table.rowOf(id);
      const old = row !== undefined && table.isLive(row) ? table.cellsOf(row) : undefined;
      if (metadata === null) snapshot.delete(side, id);
      else snapshot.put(side, id, cells.read(table, side, id, metadata));
      return { side, id, old };
    });
  for (const pair of allowed) snapshot.allow(pair);
  for (const pair of excluded) snapshot.exclude(pair);

  return () => {
    for (const { side, id, old } of before) {
      if (old) snapshot.put(side, id, old);
      else snapshot.delete(side, id);
    }
    for (const pair of excluded) snapshot.allow(pair);
    for (const pair of allowed) snapshot.exclude(pair);
  };
}
