import { columnKey } from '../../../core/column-name.js';
import type { Side } from '../../../core/node-table.js';
import { runWithPages } from '../../../loading/thread-pages.js';
import { MODEL_DEFAULTS } from '../../../model/model.js';
import type { NodePage } from '../../../store/cycle/fetch-nodes.js';
import { getGroup } from '../../../store/groups.js';
import { streamLivePages } from '../../../store/node-pages.js';
import type { ColumnFacts } from '../../api/column-facts.js';
import type { CallOptions } from '../../api/input.js';
import type { Target } from '../context.js';
import type { ColumnsInput } from '../live/columns-task.js';

/** Of a side: enough to tell numbers from words. */
const NODES_SEEN = 5000;
const SIDES = ['left', 'right'] as const;

type Columns = Record<Side, ColumnFacts[]>;

/** What the columns of each side hold, by its first nodes. The id is one of them. */
export async function describeColumns({ database, name }: Target, { signal }: CallOptions): Promise<Columns> {
  const group = await getGroup(database, name);
  async function* pages(): AsyncGenerator<NodePage> {
    for (const side of SIDES) {
      let seen = 0;
      for await (const page of streamLivePages(database.for({ signal }), group.id, [side])) {
        yield page;
        if ((seen += page.ids.length) >= NODES_SEEN) break;
      }
    }
  }
  const input = { missing: group.model.missing ?? MODEL_DEFAULTS.missing };
  const task = 'library/stored/live/columns-task.js';
  const columns = await runWithPages<ColumnsInput, Columns>(task, input, pages, { domain: name.domain, signal });

  for (const side of SIDES) {
    const id = group.idColumns[side] ?? 'id';
    const key = columnKey(id);
    if (columns[side].some((column) => column.key === key)) continue;
    columns[side].push({ name: id, key, readable: { number: 0, date: 0, coordinate: 0, vector: 0 } });
  }
  return columns;
}
