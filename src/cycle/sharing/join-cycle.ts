import { MatchloomError } from '../../core/errors.js';
import { loadGroup } from '../../loading/loaded-group.js';
import { fetchState } from '../../store/cycle/group-state.js';
import { readUnderClaim } from '../../store/cycle/fence.js';
import { allChunks } from '../chunks/chunk-set.js';
import { Stager } from '../chunks/stager.js';
import { cycleOf } from '../cycle.js';
import type { CycleParts } from '../parts.js';
import { Supervisor } from '../supervisor.js';
import type { Ticket } from './offer-chunks.js';

export interface JoinedCycle extends Pick<Stager, 'stage'> {
  /** Ends the search's threads, and hands the snapshot to the cache. */
  leave(): Promise<void>;
}

/**
 * Loads the snapshot of a full cycle that another process leads, to stage chunks for it.
 * It and `stage` throw a `LeaseLostError` once that cycle has ended or been taken over.
 */
export async function joinCycle(ticket: Ticket, parts: CycleParts, signal?: AbortSignal): Promise<JoinedCycle> {
  const { groupId } = ticket;
  const supervisor = new Supervisor(parts, { signal });
  try {
    const state = await supervisor.step('poll', (database) =>
      readUnderClaim(database, ticket, (session) => fetchState(session, groupId)),
    );
    const cycle = cycleOf(state, parts, supervisor);
    const group = await loadGroup(cycle, 'claimed', ticket.fitHash, await parts.snapshots.take(groupId));
    supervisor.defer(() => parts.snapshots.keep(groupId, group));
    const stager = new Stager(cycle, await allChunks(cycle, group, ticket.chunkSize));
    if (stager.chunkSet.id === ticket.chunkSet)
      return { stage: (chunk) => stager.stage(chunk), leave: () => supervisor.close() };
    throw new MatchloomError({
      code: 'workers-differ',
      problem: 'This worker would search the group differently from the process that leads its cycle.',
      fix: 'Run one version of matchloom, with one memory budget, on all workers.',
    });
  } catch (error) {
    await supervisor.close(error);
    throw error;
  }
}
