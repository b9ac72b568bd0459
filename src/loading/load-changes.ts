import { isDeepStrictEqual } from 'node:util';
import type { Cells } from '../core/cell.js';
import { inSlices, type Steps } from '../core/long-work/steps.js';
import type { GroupNodes, Side } from '../core/node-table.js';
import type { FittedModel } from '../model/fitted-model.js';
import type { Changes } from '../snapshot/changes.js';
import { keyOf } from '../store/cycle/fetch-nodes.js';
import { type Moment, type Revision, revisionAt } from '../store/cycle/fetch-taken.js';
import { loadNodes, type LoadedNodes, wantedBy } from './load-nodes.js';
import type { LoadedGroup } from './loaded-group.js';
import { noteNewColumns } from './new-columns.js';
import { chosenPages, type Source, todayAt } from './source.js';

interface ChangedNode {
  side: Side;
  id: string;
  key: number;
  cells: Cells | undefined;
}

export interface StoredChanges extends Changes {
  nodes: readonly ChangedNode[];
  /** The revision that they lead to. */
  revision: Revision;
}

/** What takes the group to `moment`. A node counts only if it differs in a column that the model reads. */
export async function loadChanges(source: Source, group: LoadedGroup, moment: Moment): Promise<StoredChanges> {
  const { state, signal } = source;
  const { model, nodes: before } = group.snapshot;
  const revision = revisionAt(state, moment);
  const changedSince = Math.min(group.revision.number, revision.number);
  const changed: ChangedNode[][] = [];
  for await (const page of chosenPages(source, { moment, allowances: 'allowance' }, { changedSince })) {
    const after = await loadNodes([page], wantedBy(model), signal);
    noteNewColumns(group, after.columns);
    changed.push(await inSlices(differences(before, after), signal));
  }
  return { nodes: changed.flat(), today: todayAt(source, moment, model), revision };
}

/** Call it once the changes have been applied to the group's snapshot. */
export function recordChanges(group: LoadedGroup, { nodes, revision }: StoredChanges): void {
  for (const { side, id, key } of nodes) group.keys.set(side, group.snapshot.nodes[side].rowOf(id)!, key);
  group.revision = revision;
}

/** Counts the claimed nodes that differ from the published ones in a column that the model reads, until that is `enough`. */
export async function countReadChanges(
  source: Source,
  model: FittedModel,
  enough: (count: number) => boolean,
): Promise<number> {
  const { state, signal } = source;
  const wanted = wantedBy(model);
  let count = 0;
  for await (const page of chosenPages(source, { moment: 'claimed' }, { changedSince: state.publishedRevision })) {
    const before = await loadNodes(
      chosenPages(source, { moment: 'published' }, { among: page.keys.map(keyOf) }),
      wanted,
      signal,
    );
    count += (await inSlices(differences(before.nodes, await loadNodes([page], wanted, signal)), signal)).length;
    if (enough(count)) break;
  }
  return count;
}

function* differences(before: GroupNodes, after: LoadedNodes): Steps<ChangedNode[]> {
  const changed: ChangedNode[] = [];
  for (const side of ['left', 'right'] as const) {
    for (const [row, id] of after.nodes[side].ids.entries()) {
      const cells = after.nodes[side].cellsOfNode(id);
      if (!isDeepStrictEqual(cells, before[side].cellsOfNode(id)))
        changed.push({ side, id, key: after.keys[side][row], cells });
      yield;
    }
  }
  return changed;
}
