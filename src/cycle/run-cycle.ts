// A cycle brings a stored group's lists up to date. It holds the group's *lease*, *claims* the changes made so far, and
// makes the lists that they touch in *chunks*. Each chunk is *staged* in the database, and all are *published* at once.
import type { ListChunk } from '../lists/chunk.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { CycleRecord } from '../store/cycle-record.js';
import { claimChanges } from '../store/cycle/claim.js';
import { catchUpFollows } from './catch-up.js';
import { allChunks, repairChunks } from './chunks/chunk-set.js';
import { Stager } from './chunks/stager.js';
import { cycleOf } from './cycle.js';
import { withLease, type LeaseOptions } from './lease.js';
import { loadAsPlanned } from './load.js';
import type { CycleParts } from './parts.js';
import { planCycle } from './plan-cycle.js';
import { publishIdle, publishLists } from './publish.js';
import { reportGroup } from './report-group.js';
import { offerChunks } from './sharing/offer-chunks.js';

export interface CycleOptions extends LeaseOptions {
  /** Fail, and publish nothing, if a value cannot be read. */
  strict?: boolean;
  /** Hears the lists that this process makes. They run a few spares past `topK`. */
  onLists?: (lists: ListChunk, snapshot: Snapshot) => void;
}

export interface CycleOutcome {
  record: CycleRecord;
  /** It finished an interrupted cycle, and left later changes to the next. */
  isResumed: boolean;
}

/** Safe to run again after a crash at any line: only the publishing changes what readers see. */
export function runOneCycle(
  groupId: string,
  parts: CycleParts,
  options: CycleOptions & { mayResume: boolean },
): Promise<CycleOutcome> {
  return withLease(groupId, parts, options, async (lease, supervisor) => {
    await catchUpFollows(groupId, parts, supervisor, Boolean(options.full || options.refit));
    const claim = await supervisor.step('claim', (database) => claimChanges(database, lease, options.mayResume));
    const cycle = cycleOf(claim, parts, supervisor);
    const plan = await planCycle(cycle);
    supervisor.kind = plan.kind === 'refit' ? 'full' : plan.kind;
    if (plan.kind === 'idle') return { record: await publishIdle(cycle), isResumed: claim.isResumed };

    const { group, fit } = await loadAsPlanned(cycle, plan, options.strict);
    const chunks = await (plan.kind === 'incremental' ? repairChunks(cycle, group) : allChunks(cycle, group));
    const unreadableValues = reportGroup(cycle, group, options.strict);

    const stager = await Stager.resume(cycle, chunks, options.onLists);
    if (plan.kind !== 'incremental') await offerChunks(cycle, stager, fit);
    const nodesMoved = plan.kind === 'refit' ? 0 : plan.newDay?.nodesMoved;
    const record = await publishLists(cycle, stager, { fit, unreadableValues, nodesMoved });
    return { record, isResumed: claim.isResumed };
  });
}

/** Brings a group's lists up to date with all its changes so far. If it throws, the last lists are still in place. */
export async function runCycle(groupId: string, parts: CycleParts, options: CycleOptions = {}): Promise<CycleRecord> {
  const first = await runOneCycle(groupId, parts, { ...options, mayResume: !options.full && !options.refit });
  if (!first.isResumed) return first.record;
  options.onNote?.({
    level: 'info',
    code: 'cycle-resumed',
    message: 'Finished an interrupted cycle. Now for the changes since it began.',
  });
  return (await runOneCycle(groupId, parts, { ...options, cycleId: undefined, mayResume: false })).record;
}
