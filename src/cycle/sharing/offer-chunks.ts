import type { Claim } from '../../store/cycle/claim.js';
import type { ClaimName } from '../../store/cycle/fence.js';
import { shareFit } from '../../store/cycle/lease.js';
import type { Fit } from '../../store/cycle/publish.js';
import type { Stager } from '../chunks/stager.js';
import type { Cycle } from '../cycle.js';

/** All that another process needs to search chunks of a full cycle. It is plain JSON. */
export interface Ticket extends ClaimName {
  readonly cycleId: string;
  readonly chunkSet: string;
  readonly fitHash: string;
  readonly chunkSize: number;
}

/** The chunks of a full cycle, offered to other processes. */
export interface SharedChunks {
  /** Those not yet staged. */
  readonly chunks: readonly number[];
  /** How long the whole search would take on one thread. */
  readonly expectedSeconds: number;
  /** Aborts when the cycle fails or is stopped. */
  readonly signal: AbortSignal;
  /** That of the cycle's leader, whose search is open already. */
  readonly stager: Pick<Stager, 'stage' | 'unstaged'>;
  /** Readies the cycle to be joined, and gives what `joinCycle` takes. */
  ticket(): Promise<Ticket>;
}

/** Gets as many chunks staged as it likes. The cycle searches the rest itself, so for a small one it can just return. */
export type ShareChunks = (shared: SharedChunks) => Promise<void>;

export async function offerChunks(
  { state, parts, supervisor }: Cycle<Claim>,
  stager: Stager,
  fit?: Fit,
): Promise<void> {
  const { groupId, claimToken, cycleId } = state;
  const { id, group, chunkSize, search } = stager.chunkSet;
  await parts.shareChunks?.({
    chunks: await stager.unstaged(),
    expectedSeconds: search!.plan.seconds,
    signal: supervisor.signal,
    stager,
    async ticket() {
      if (fit) await supervisor.step('share-fit', (database) => shareFit(database, state, fit));
      return { groupId, claimToken, cycleId, chunkSet: id, fitHash: group.fitHash, chunkSize };
    },
  });
}
