import { inSlices } from '../core/long-work/steps.js';
import { loadGroup, type LoadedGroup } from '../loading/loaded-group.js';
import { isDaily } from '../model/model.js';
import { fetchChangedKeys } from '../store/cycle/claim.js';
import type { Cycle } from './cycle.js';

export interface NewDay {
  /** The group as it was published. The cache no longer has it. */
  published: LoadedGroup;
  /** The nodes that were not written, and yet have a derived value that is another on the claimed day. */
  nodesMoved: number;
}

/** Undefined if derived values count to the day that they were published for. Only the nodes tell how many have moved. */
export async function loadNewDay(cycle: Cycle, fitHash: string): Promise<NewDay | undefined> {
  const { state, parts, signal } = cycle;
  if (!isDaily(state.model) || state.claimedDay === state.publishedDay) return undefined;
  const published = await loadGroup(cycle, 'published', fitHash, await parts.snapshots.take(state.groupId));
  const written = new Set(await cycle.fetch((session) => fetchChangedKeys(session, state)));
  let nodesMoved = 0;
  for (const side of published.snapshot.sides) {
    const moved = await inSlices(published.snapshot.movedBy(side, state.claimedDay), signal);
    nodesMoved += moved.filter((row) => !written.has(published.keys.byRow[side][row])).length;
  }
  return { published, nodesMoved };
}
