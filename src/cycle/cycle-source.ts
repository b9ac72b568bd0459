import type { GroupState } from '../store/cycle/group-state.js';
import type { Source } from '../loading/load-nodes.js';
import type { CycleParts } from './parts.js';
import type { Supervisor } from './supervisor.js';

/** Reads need no common transaction: what a group has taken changes only under a later epoch, whose start ends this one. */
export function cycleSource(state: GroupState, { database, settings }: CycleParts, supervisor: Supervisor): Source {
  return {
    state,
    batchSize: settings.fetchBatchSize,
    fetch: (read) => supervisor.step('fetch', () => read(database)),
    onProgress: (progress) => supervisor.advance(progress),
  };
}
