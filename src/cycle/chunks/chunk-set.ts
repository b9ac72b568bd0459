import { createHash } from 'node:crypto';
import type { Side } from '../../core/node-table.js';
import type { ListChunk } from '../../lists/chunk.js';
import { loadChanges, recordChanges } from '../../loading/load-changes.js';
import { loadExclusions } from '../../loading/load-exclusions.js';
import type { LoadedGroup } from '../../loading/loaded-group.js';
import { listDepth, planRepair } from '../../repair/repair.js';
import { notePlan } from '../../search/note-plan.js';
import { openSearch, type Search } from '../../search/search.js';
import { fetchChangedExclusions } from '../../store/cycle/fetch-exclusions.js';
import { fetchLists } from '../../store/cycle/fetch-lists.js';
import type { Cycle } from '../cycle.js';
import { floorsFor, publishedFloors, type Floors } from './floors.js';
import { unpackLists } from './packed-lists.js';

/** The lists of some nodes of one side. */
export interface Chunk {
  readonly side: Side;
  readonly owners: Int32Array;
  /** Gives their lists from the published ones, but for those whose spares have run out. */
  readonly mend?: () => Promise<{ lists: ListChunk; exhausted: Int32Array }>;
}

/** The lists that a cycle has to make, in chunks that can be made in any order, anywhere, and more than once. */
export interface ChunkSet {
  /** Equal for two sets only if their chunks hold the same lists, so that one cycle can use what another finished. */
  readonly id: string;
  readonly group: LoadedGroup;
  readonly chunks: readonly Chunk[];
  readonly chunkSize: number;
  /** By row. Making a chunk updates those of its lists. */
  readonly floors: Floors;
  /** Absent if there are no chunks. */
  readonly search?: Search;
}

/** Mending runs on the main thread, so a chunk is kept to some tens of milliseconds. */
const ENTRIES_A_MENDED_CHUNK = 100_000;

/** Every list of the group. */
export async function allChunks(
  cycle: Cycle,
  group: LoadedGroup,
  size = cycle.parts.settings.chunkSize,
): Promise<ChunkSet> {
  const { supervisor, parts } = cycle;
  const { sides, nodes } = group.snapshot;
  await loadExclusions(cycle, group, 'claimed');
  supervisor.advance({ stage: 'index', done: 0 });
  const search = await searchOf(cycle, group);
  notePlan(search.plan, parts.settings.threads, supervisor.note);
  const chunkSize = size || search.plan.chunkSize;
  const chunks = sides.flatMap((side) => cut(group, side, nodes[side].liveRows(), chunkSize));
  return identified(cycle, { group, chunks, chunkSize, search, floors: floorsFor(group) });
}

/** The lists that the claimed changes touch. It takes the group as published, and leaves it as claimed. */
export async function repairChunks(cycle: Cycle, group: LoadedGroup): Promise<ChunkSet> {
  const published = await publishedFloors(cycle, group);
  const changes = await loadChanges(cycle, group, 'claimed');
  const exclusions = await cycle.fetch((session) => fetchChangedExclusions(session, cycle.state));
  const repair = await planRepair(group.snapshot, { ...changes, exclusions }, published, cycle.signal);
  recordChanges(group, changes);
  const touched = (side: Side): Int32Array => Int32Array.from([...repair.toSearch[side], ...repair.toMend[side]]);
  await loadExclusions(cycle, group, 'claimed', { left: touched('left'), right: touched('right') });

  const depth = listDepth(group.snapshot.model.topK);
  const { settings } = cycle.parts;
  const chunkSize = Math.min(settings.chunkSize || Math.ceil(ENTRIES_A_MENDED_CHUNK / depth), settings.fetchBatchSize);
  const mended = ({ side, owners }: Chunk): Chunk => ({
    side,
    owners,
    async mend() {
      const stored = await cycle.fetch((session) => fetchLists(session, cycle.state, group.keys.of(side, owners)));
      return repair.mend(unpackLists(group, side, stored), depth);
    },
  });
  const chunks = group.snapshot.sides.flatMap((side) => [
    ...cut(group, side, repair.toSearch[side], chunkSize),
    ...cut(group, side, repair.toMend[side], chunkSize).map(mended),
  ]);
  const search = chunks.length > 0 ? await searchOf(cycle, group, true) : undefined;
  return identified(cycle, { group, chunks, chunkSize, search, floors: floorsFor(group, published) });
}

/** In the order of the rows' keys, so that every process cuts them alike. */
function cut(group: LoadedGroup, side: Side, rows: Int32Array, size: number): Chunk[] {
  const owners = group.keys.inKeyOrder(side, rows);
  return Array.from({ length: Math.ceil(owners.length / size) }, (_, index) => ({
    side,
    owners: owners.subarray(index * size, (index + 1) * size),
  }));
}

function identified({ state }: Cycle, set: Omit<ChunkSet, 'id'>): ChunkSet {
  const { group, chunks, search } = set;
  const { method, tables } = search?.plan ?? {};
  const hash = createHash('sha256').update(
    [group.fitHash, group.revision.token, state.listsToken, method, tables].join(),
  );
  for (const { side, owners, mend } of chunks)
    hash.update(`${!mend} ${owners.length}`).update(group.keys.of(side, owners));
  return { ...set, id: hash.digest('hex').slice(0, 24) };
}

function searchOf({ parts, supervisor }: Cycle, { snapshot }: LoadedGroup, exact?: true): Promise<Search> {
  const { threads, memoryBudget } = parts.settings;
  const { signal } = supervisor;
  const options = {
    depth: listDepth(snapshot.model.topK),
    threads,
    memoryBytes: memoryBudget * 2 ** 20,
    exact,
    signal,
  };
  return supervisor.step('index', async () => {
    const search = await openSearch(snapshot, options);
    // If the cycle has ended meanwhile, it has cleaned up already.
    if (signal.aborted) await search.close();
    else supervisor.defer(() => search.close());
    return search;
  });
}
