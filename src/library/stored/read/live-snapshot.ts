import { readSnapshot } from '../../../loading/read-snapshot.js';
import type { Model } from '../../../model/model.js';
import type { SettledModel } from '../../../model/settle-model.js';
import type { OnNote } from '../../../core/notes.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import { exclusionsNaming } from '../../../store/exclusions.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { noSuchNode, readSide } from '../../../store/read-nodes.js';
import { type GroupNodes, NodeTable, type Side } from '../../../core/node-table.js';
import type { CallOptions } from '../../api/input.js';
import { checkSideHasLists, ignoreNote } from '../../arguments.js';
import type { Target } from '../context.js';
import { isBipartite } from '../../../model/match-type.js';
import { readGroup } from '../read-group.js';

interface Wanted extends CallOptions {
  /** The node whose exclusions matter. */
  id?: string;
  /** Default: the group's own. */
  model?: Model;
}

/**
 * Lends the group's nodes as they stand. They come under the frozen fit if that is of the wanted model; otherwise under
 * a fit made now, as the next cycle would make it.
 */
export async function withLiveSnapshot<Value>(
  target: Target,
  wanted: Wanted,
  use: (snapshot: Snapshot, group: GroupRow) => Value,
): Promise<Value> {
  const { database, parts, name } = target;
  wanted.signal?.throwIfAborted();
  const group = await getGroup(database, name);
  const model = wanted.model ?? group.model;
  const isFrozen = group.modelIsFitted && !wanted.model;
  const exclusions = isFrozen || wanted.id === undefined ? [] : await exclusionsNaming(database, group.id, wanted.id);
  const refitted = async (nodes: GroupNodes): Promise<Snapshot> =>
    new Snapshot((await fitNow(group, model, nodes, wanted.onNote)).fitted, nodes, exclusions);

  // The cached nodes of a symmetric group have no right side, so they serve only a model of the same type.
  if (isBipartite(group, model) === group.bipartite) {
    const lent = await readSnapshot(group.id, parts, 'live', async ({ snapshot }) => ({
      value: use(isFrozen ? snapshot : await refitted(snapshot.nodes), group),
    }));
    if (lent) return lent.value;
  }
  return use(await refitted(await readNodes(target, model, wanted.signal)), group);
}

export function readNodes(target: Target, model: Model, signal?: AbortSignal): Promise<GroupNodes> {
  return readGroup(target, async (session, group) => ({
    left: await readSide(session, group.id, 'left', signal),
    right: isBipartite(group, model) === false ? new NodeTable() : await readSide(session, group.id, 'right', signal),
  }));
}

export async function fitNow(
  group: GroupRow,
  model: Model,
  nodes: GroupNodes,
  onNote: OnNote = ignoreNote,
): Promise<SettledModel> {
  const { settleModel } = await import('../../../model/settle-model.js');
  const bipartite = isBipartite(group, model) ?? nodes.right.size > 0;
  return settleModel(model, nodes, { preset: group.preset, bipartite, lackingColumn: 'warning', onNote });
}

export function liveRow(snapshot: Snapshot, group: GroupRow, side: Side, id: string): number {
  checkSideHasLists(side, snapshot.model.bipartite);
  const row = snapshot.nodes[side].rowOf(id);
  if (row === undefined || !snapshot.nodes[side].isLive(row)) throw noSuchNode(group, side, id);
  return row;
}
