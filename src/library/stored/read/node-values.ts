import { isSameColumn } from '../../../core/column-name.js';
import { inSlices, type Steps } from '../../../core/long-work/steps.js';
import { NodeTable, type Side } from '../../../core/node-table.js';
import { checkHeap } from '../../../loading/check-size.js';
import { loadNodes } from '../../../loading/load-nodes.js';
import { type FittedModel, todayUnder } from '../../../model/fitted-model.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { Session } from '../../../store/connection/database.js';
import type { NodePage } from '../../../store/cycle/fetch-nodes.js';
import type { GroupRow } from '../../../store/groups.js';
import { livePages } from '../../../store/node-pages.js';
import type { ListStream } from '../../api/runs.js';
import { inCommon } from '../../results/in-common.js';

/** Gives a table of bare ids their values as they stand. Columns that are not wanted are there, but empty. */
export async function addValues(
  session: Session,
  { group, side, table }: { group: GroupRow; side: Side; table: NodeTable },
  wanted: readonly string[] | 'all',
  signal?: AbortSignal,
): Promise<void> {
  async function* pages(): AsyncGenerator<NodePage> {
    let loaded = 0;
    for await (const page of livePages(session, group.id, [side])) {
      checkHeap((loaded += page.ids.length), table.size);
      yield page;
    }
  }
  const isRead = (column: string): boolean => wanted === 'all' || wanted.some((name) => isSameColumn(name, column));
  const { nodes, columns } = await loadNodes(pages(), { bipartite: true, isRead }, signal);

  function* copy(): Steps {
    for (const { name } of columns[side]) table.column(name);
    for (const [row, id] of table.ids.entries()) {
      const stored = nodes[side].rowOf(id);
      if (stored !== undefined)
        for (const [name, column] of nodes[side].columns) table.column(name).set(row, column.get(stored));
      if (row % 64 === 0) yield;
    }
  }
  await inSlices(copy(), signal);
}

/** For the owners of a side's lists and their partners, once they have their values. */
export async function inCommonOf(
  fitted: FittedModel,
  { group, owners, partners }: { group: GroupRow; owners: NodeTable; partners: NodeTable },
  { side, memoryBytes, signal }: { side: Side; memoryBytes: number; signal?: AbortSignal },
): ReturnType<ListStream['inCommon']> {
  const [left, right] = side === 'left' ? [owners, partners] : [partners, owners];
  const nodes = { left, right: fitted.bipartite ? right : new NodeTable() };
  const today = todayUnder(fitted, group.publishedDay);
  const snapshot = await inSlices(Snapshot.build(fitted, nodes, [], { memoryBytes, today }), signal);
  return inCommon.bind(undefined, snapshot, side);
}
