import { MatchloomError } from '../../core/errors.js';
import { fetchState, type GroupState } from '../../store/cycle/group-state.js';
import { LeaseLostError, type Lease } from '../../store/cycle/lease.js';
import { cycleSource } from '../cycle-source.js';
import { loadGroup } from '../../loading/loaded-group.js';
import type { CycleParts } from '../parts.js';
import { refit } from '../refit.js';
import type { ChunkStager, LoadNotice, WorkTicket } from './sharing.js';
import { Supervisor } from '../supervisor.js';
import { WorkRun } from '../work-run.js';
import { fullWork, openSearchOf } from '../work.js';

export interface JoinedWork extends ChunkStager {
  /** Ends the search's threads, and hands the snapshot to the cache. */
  close(): Promise<void>;
}

/**
 * Loads the snapshot of a full cycle that another process leads, to stage chunks for it.
 * It and `stage` throw a `LeaseLostError` once that cycle has ended or been taken over.
 */
export async function joinWork(ticket: WorkTicket, parts: CycleParts, signal?: AbortSignal): Promise<JoinedWork> {
  const { lease } = ticket;
  const supervisor = new Supervisor(parts.settings, parts.observer, { signal });
  try {
    const state = await stateUnder(lease, parts, supervisor);
    const cached = await parts.snapshots.take(lease.groupId);
    const group = await loadGroup(cycleSource(state, parts, supervisor), 'claimed', ticket.fitHash, cached);
    // Only if the lease has stayed were all the pages of one revision.
    await stateUnder(lease, parts, supervisor);

    const search = await openSearchOf(group, parts, supervisor);
    const work = fullWork(group, state, search, ticket.chunkSize);
    const run = new WorkRun(work, lease, parts, supervisor);
    const close = async (): Promise<void> => {
      supervisor.stop();
      await search.close();
      parts.snapshots.keep(lease.groupId, group);
    };
    if (work.id === ticket.work) return { stage: (chunk) => run.stage(chunk), close };
    await close();
    throw new MatchloomError({
      code: 'workers-differ',
      problem: 'This worker would search the group differently from the process that leads its cycle.',
      fix: 'Run one version of matchloom, with one memory budget, on all workers.',
    });
  } catch (error) {
    supervisor.stop(error);
    throw error;
  }
}

/**
 * Loads a group into the cache while its cycle's leader does the same, so that `joinWork` has nothing left to fetch.
 * Fitting is repeatable, so both arrive at one fit; if they did not, `joinWork` would load the group again.
 */
export async function loadAhead({ lease, plan }: LoadNotice, parts: CycleParts, signal?: AbortSignal): Promise<void> {
  const supervisor = new Supervisor(parts.settings, parts.observer, { signal });
  const load = parts.snapshots.inTurn(lease.groupId, async (cached) => {
    const source = cycleSource(await stateUnder(lease, parts, supervisor), parts, supervisor);
    const group =
      plan.kind === 'refit'
        ? (await refit(source, plan, supervisor)).group
        : await loadGroup(source, 'claimed', plan.fitHash, cached);
    await stateUnder(lease, parts, supervisor);
    parts.snapshots.keep(lease.groupId, group);
  });
  await load.finally(() => supervisor.stop());
}

async function stateUnder(lease: Lease, { database }: CycleParts, supervisor: Supervisor): Promise<GroupState> {
  const state = await supervisor.poll(() => fetchState(database, lease.groupId));
  if (state.leaseToken !== lease.token) throw new LeaseLostError();
  return state;
}
