import { inSlices } from '../core/long-work/steps.js';
import type { GroupNodes } from '../core/node-table.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Database } from '../store/connection/database.js';
import { fetchState, type GroupState } from '../store/cycle/group-state.js';
import { pendingPages } from '../store/node-pages.js';
import { loadNodes, wantedBy } from './load-nodes.js';
import { fetchGroup, type LoadedGroup } from './loaded-group.js';
import type { SnapshotCache } from './snapshot-cache.js';
import type { Source } from './source.js';

export interface LentSnapshot {
  readonly snapshot: Snapshot;
  /** The nodes that have changed since it was claimed. None for a published snapshot. */
  readonly pending: GroupNodes;
  /** The group that holds it, and the state in which it was read: to fetch more of it while `listsToken` stands. */
  readonly group: LoadedGroup;
  readonly state: GroupState;
  /** While the group's token stays this, the stored lists are those of the published snapshot. */
  readonly listsToken: string | null;
}

/**
 * Lends a group under its frozen fit: the nodes that the published lists were made from, or the newest. `use` must not
 * edit or keep it. Gives undefined if the group has no fit yet. A load that has begun is finished for the next reader.
 */
export function readSnapshot<Value>(
  groupId: string,
  { database, settings, snapshots }: { database: Database; settings: Source['settings']; snapshots: SnapshotCache },
  { nodes, signal }: { nodes: 'published' | 'live'; signal?: AbortSignal },
  use: (lent: LentSnapshot) => Value | Promise<Value>,
): Promise<Value | undefined> {
  return snapshots.lend(groupId, async (cached) => {
    let whole = cached;
    try {
      signal?.throwIfAborted();
      const read = await database.transaction(async (session) => {
        const state = await fetchState(session, groupId);
        if (state.fitHash === null) return undefined;
        // Live nodes count to today, whether or not a cycle has claimed it.
        const source: Source = {
          state: { ...state, claimedDay: state.today },
          settings,
          fetch: (fetch) => fetch(session),
        };
        const { model, encode } = await fetchGroup(
          source,
          nodes === 'live' ? 'claimed' : 'published',
          state.fitHash,
          cached,
        );
        const pending = await loadNodes(
          nodes === 'live' && !signal?.aborted ? pendingPages(session, state) : [],
          wantedBy(model),
        );
        return { encode, pending: pending.nodes, state };
      }, 'repeatable read, read only');
      if (!read) return undefined;

      // A group that was caught up only in part must not be kept.
      whole = undefined;
      whole = await inSlices(read.encode);
      signal?.throwIfAborted();
      const { pending, state } = read;
      return await use({ snapshot: whole.snapshot, pending, group: whole, state, listsToken: state.listsToken });
    } finally {
      if (whole) snapshots.keep(groupId, whole);
    }
  });
}
