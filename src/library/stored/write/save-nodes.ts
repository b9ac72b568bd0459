import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import { checkGroupSize, copyNodes, inBatches, type NodeJson, upsertNodes } from '../../../store/write-nodes.js';
import type { Side } from '../../../core/node-table.js';
import type { CallOptions } from '../../api/input.js';
import type { ImportReport } from '../../api/records.js';

/** Writes many nodes within the caller's transaction. */
export async function saveNodes(
  session: Session,
  { group, created }: { group: GroupRow; created: boolean },
  bySide: { side: Side; count: number; nodes: Iterable<NodeJson> }[],
  { signal, onProgress }: CallOptions,
): Promise<Pick<ImportReport, 'added' | 'updated' | 'unchanged'>> {
  const total = bySide.reduce((sum, { count }) => sum + count, 0);
  let [done, added, updated] = [0, 0, 0];
  for (const { side, nodes } of bySide) {
    for (const batch of inBatches(nodes)) {
      signal?.throwIfAborted();
      const written = await (created ? copyNodes : upsertNodes)(session, group.id, side, batch);
      added += written.added;
      updated += written.updated;
      onProgress?.({ stage: 'save', done: (done += batch.length), total });
    }
  }
  if (added > 0 && !created) await checkGroupSize(session, group.id);
  signal?.throwIfAborted();
  return { added, updated, unchanged: total - added - updated };
}
