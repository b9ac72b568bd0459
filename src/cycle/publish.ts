import { MatchloomError } from '../core/errors.js';
import type { CycleRecord } from '../store/cycle-record.js';
import type { Claim } from '../store/cycle/claim.js';
import { publish, type Publication } from '../store/cycle/publish.js';
import type { Stager } from './chunks/stager.js';
import type { Cycle } from './cycle.js';

export async function publishIdle(cycle: Cycle<Claim>): Promise<CycleRecord> {
  return (await tryToPublish(cycle, {}))!;
}

/** Stages what is left, publishes it all, and keeps the group for this process's next cycle. */
export async function publishLists(
  cycle: Cycle<Claim>,
  stager: Stager,
  { fit, nodesMoved, unreadableValues }: Pick<Publication, 'fit' | 'nodesMoved'> & { unreadableValues: number },
): Promise<CycleRecord> {
  const { state, parts, supervisor } = cycle;
  const { id, group, chunks, floors, search } = stager.chunkSet;
  // A server that crashes forgets what was staged, which is then staged again, from the checkpoints.
  for (let attempt = 0; attempt <= parts.settings.retries; attempt++) {
    await stager.stageRest();
    const lists = { chunkSet: id, chunkCount: chunks.length, searched: stager.listsSearched, unreadableValues };
    const record = await tryToPublish(cycle, {
      lists,
      fit,
      nodesMoved,
      search: supervisor.kind === 'full' ? search?.plan : undefined,
    });
    if (!record) continue;
    // The floors of chunks that were made elsewhere are not known here.
    group.floors = stager.hasMadeAll ? { listsToken: state.claimToken, byRow: floors } : undefined;
    parts.snapshots.keep(state.groupId, group);
    return record;
  }
  throw new MatchloomError({
    code: 'staging-lost',
    problem: 'The database keeps losing the lists that were staged, as it does when it crashes.',
    fix: "See the server's log for why it crashed.",
  });
}

function tryToPublish(
  { state, supervisor }: Cycle<Claim>,
  publication: Omit<Publication, 'kind' | 'notes'>,
): Promise<CycleRecord | undefined> {
  const { kind, notes } = supervisor;
  return supervisor.step('publish', (database) => publish(database, state, { ...publication, kind: kind!, notes }));
}
