import { LRUCache } from 'lru-cache';
import type { Group } from '../../library/api/group.js';
import type { ListSummary } from '../../library/api/lists.js';
import type { Side } from '../../core/node-table.js';

const MOST_SUMMARIES = 32;
const EXAMPLES = 300;

/** A summary reads every list, which takes seconds in a large group. It holds until something is written. */
export class SummaryCache {
  private readonly summaries = new LRUCache<string, ListSummary>({ max: MOST_SUMMARIES });

  async of(group: Group, side: Side, signal: AbortSignal): Promise<ListSummary> {
    const key = await keyOf(group, side);
    const known = key && this.summaries.get(key);
    if (known) return known;

    const summary = await group.summary({ side, signal, examples: EXAMPLES });
    if (key && key === (await keyOf(group, side))) this.summaries.set(key, summary);
    return summary;
  }
}

/** There is none while changes wait, since a deletion or an exclusion shows in the lists at once. */
async function keyOf(group: Group, side: Side): Promise<string | undefined> {
  const { id, pendingChanges, publishedAt, lastCycle } = await group.status();
  return pendingChanges === 0 ? JSON.stringify([id, side, publishedAt, lastCycle?.id]) : undefined;
}
