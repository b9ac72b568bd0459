import type { Source } from '../loading/source.js';
import type { GroupState } from '../store/cycle/group-state.js';
import { readUnderClaim } from '../store/cycle/fence.js';
import type { CycleParts } from './parts.js';
import type { Supervisor } from './supervisor.js';

/** A cycle that has claimed its changes, in the process that leads it or in one that has joined it. */
export interface Cycle<State extends GroupState = GroupState> extends Source {
  readonly state: State;
  readonly parts: CycleParts;
  readonly supervisor: Supervisor;
}

/** Its reads need no common transaction: each checks that the database still holds the claim. */
export function cycleOf<State extends GroupState>(
  state: State,
  parts: CycleParts,
  supervisor: Supervisor,
): Cycle<State> {
  return {
    state,
    parts,
    supervisor,
    settings: parts.settings,
    signal: supervisor.signal,
    fetch: (read) => supervisor.step('fetch', (database) => readUnderClaim(database, state, read)),
    onProgress: (progress) => supervisor.advance(progress),
  };
}
