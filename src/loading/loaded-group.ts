import type { FittedModel } from '../model/fit.js';
import { Snapshot } from '../snapshot/snapshot.js';
import {
  countChangedNodes,
  fetchChanges,
  isKnownRevision,
  revisionAt,
  type Moment,
  type Revision,
} from '../store/cycle/fetch-taken.js';
import { fetchFit } from '../store/cycle/group-state.js';
import { LeaseLostError } from '../store/cycle/lease.js';
import type { Side } from '../core/node-table.js';
import { loadNodes, type LoadedNodes, type Source } from './load-nodes.js';
import type { NodeKeys } from './node-keys.js';
import type { StoredCells } from '../store/stored-cells.js';

/** A group in memory, at one revision and under one fit. */
export interface LoadedGroup {
  readonly snapshot: Snapshot;
  readonly keys: NodeKeys;
  readonly cells: StoredCells;
  readonly fitHash: string;
  revision: Revision;
  /** By row, the floors of the lists that were published under `listsToken`. */
  floors?: { listsToken: string | null; byRow: Record<Side, Float64Array> };
}

export function encodeGroup(loaded: LoadedNodes, fit: string, fitHash: string, revision: Revision): LoadedGroup {
  const snapshot = new Snapshot(JSON.parse(fit) as FittedModel, loaded.nodes, loaded.exclusions);
  return { snapshot, keys: loaded.keys, cells: loaded.cells, fitHash, revision };
}

/** The group at `moment`. If `cached` has the same fit and is not far behind, only what changed since is fetched. */
export async function loadGroup(
  source: Source,
  moment: Moment,
  fitHash: string,
  cached: LoadedGroup | undefined,
): Promise<LoadedGroup> {
  const { state } = source;
  if (cached?.fitHash === fitHash && !cached.snapshot.isBloated && (await catchUp(cached, source, moment)))
    return cached;

  const column = fitHash === state.fitHash ? 'fitted' : 'draft_fit';
  const fit = await source.fetch((session) => fetchFit(session, state.groupId, column));
  if (fit === null) throw new LeaseLostError();
  const loaded = await loadNodes(source, moment, (JSON.parse(fit) as FittedModel).bipartite);
  return encodeGroup(loaded, fit, fitHash, revisionAt(state, moment));
}

const EDITS_BETWEEN_PAUSES = 5000;

/** Changes come in one piece, and cost more a node than a load does. */
const MOST_EDITS = { always: 1000, share: 0.1 };

/** False, with nothing done, if the database does not know the group's revision, or loading anew is cheaper. */
async function catchUp(group: LoadedGroup, source: Source, moment: Moment): Promise<boolean> {
  const { snapshot, keys, cells } = group;
  const revision = revisionAt(source.state, moment);
  if (group.revision.token === revision.token) return true;
  if (!(await source.fetch((session) => isKnownRevision(session, source.state.groupId, group.revision)))) return false;

  const since = Math.min(group.revision.number, revision.number);
  const edits = await source.fetch((session) => countChangedNodes(session, source.state, since));
  if (edits > MOST_EDITS.always + MOST_EDITS.share * (snapshot.nodes.left.size + snapshot.nodes.right.size))
    return false;

  const changes = await source.fetch((session) => fetchChanges(session, source.state, since, moment));
  for (const [index, { key, side, id, metadata }] of changes.nodes.entries()) {
    if (index % EDITS_BETWEEN_PAUSES === 0) await new Promise(setImmediate);
    if (!snapshot.sides.includes(side)) continue;
    if (metadata === undefined) {
      snapshot.delete(side, id);
      cells.forget(side, id);
    } else {
      keys.set(side, snapshot.put(side, id, cells.read(snapshot.nodes[side], side, id, metadata)), key);
    }
  }
  for (const pair of changes.allowed) snapshot.allow(pair);
  for (const pair of changes.excluded) snapshot.exclude(pair);
  group.revision = revision;
  return true;
}
