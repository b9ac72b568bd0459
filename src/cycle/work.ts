import { createHash } from 'node:crypto';
import { MatchloomError } from '../core/errors.js';
import { listDepth } from '../repair/repair.js';
import type { Search } from '../search/search.js';
import type { GroupState } from '../store/cycle/group-state.js';
import type { PackedChunk } from '../store/cycle/staging.js';
import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { LoadedGroup } from '../loading/loaded-group.js';
import { packLists } from './packed-lists.js';
import type { CycleParts } from './parts.js';
import { problemOf, untilAborted, type Supervisor } from './supervisor.js';

/** The lists of some nodes of one side. */
export interface Chunk {
  readonly side: Side;
  readonly owners: Int32Array;
  /** Gives their lists some other way than by a search. */
  readonly mend?: () => Promise<{ lists: ListChunk; exhausted: Int32Array }>;
}

/** Cuts rows into chunks in the order of their keys, so that every process cuts them alike. */
export function chunksOf(group: LoadedGroup, side: Side, rows: Int32Array, size: number): Chunk[] {
  const owners = group.keys.inKeyOrder(side, rows);
  return Array.from({ length: Math.ceil(owners.length / size) }, (_, index) => ({
    side,
    owners: owners.subarray(index * size, (index + 1) * size),
  }));
}

export function openSearchOf(
  group: LoadedGroup,
  parts: CycleParts,
  supervisor: Supervisor,
  exact?: true,
): Promise<Search> {
  const { threads, memoryBudget } = parts.settings;
  const { signal } = supervisor;
  const options = {
    depth: listDepth(group.snapshot.model.topK),
    threads,
    memoryBytes: memoryBudget * 2 ** 20,
    exact,
    signal,
  };
  return supervisor.step('index', async () => {
    const search = await parts.openSearch(group.snapshot, options);
    // Nobody waits for it any more.
    if (signal.aborted) await search.close();
    return search;
  });
}

/** The lists that a cycle has to make, in chunks that can be made in any order, anywhere, and more than once. */
export class Work {
  /** Equal for two tries only if their chunks hold the same lists, so that one can use what the other finished. */
  readonly id: string;
  /** The lists that this process searched for. */
  searched = 0;
  onLists: ((lists: ListChunk) => void) | undefined;

  constructor(
    private readonly group: LoadedGroup,
    private readonly state: GroupState,
    readonly chunks: readonly Chunk[],
    readonly search: Search | undefined,
  ) {
    const { method, tables } = search?.plan ?? {};
    const hash = createHash('sha256').update(
      [group.fitHash, group.revision.token, state.listsToken, method, tables].join(),
    );
    for (const { side, owners, mend } of chunks)
      hash.update(`${!mend} ${owners.length}`).update(group.keys.of(side, owners));
    this.id = hash.digest('hex').slice(0, 24);
  }

  /** Makes one chunk. A search that dies or runs past its deadline is tried again. */
  async make(index: number, timeoutSeconds: number, supervisor: Supervisor): Promise<PackedChunk> {
    const { side, owners, mend } = this.chunks[index];
    const mended = await mend?.();
    const made = mended ? [mended.lists] : [];
    const toSearch = mended?.exhausted ?? owners;
    if (toSearch.length > 0) {
      const search = (): Promise<ListChunk> => this.searchWithin(timeoutSeconds, side, toSearch, supervisor);
      made.push(
        await supervisor
          .step('chunk', search, () => true)
          .catch((cause: unknown) => {
            supervisor.signal.throwIfAborted();
            throw new MatchloomError({
              code: 'chunk-failed',
              problem: `Chunk ${index + 1} of ${this.chunks.length} keeps failing: ${problemOf(cause)}`,
              fix: 'If it ran out of time or memory, lower the setting chunkSize or threads, or raise chunkTimeout.',
              cause,
            });
          }),
      );
      this.searched += toSearch.length;
    }
    for (const lists of made) {
      this.onLists?.(lists);
      supervisor.observer.counted?.('matchesGenerated', lists.offsets[lists.owners.length]);
    }
    supervisor.observer.counted?.('nodesProcessed', owners.length);
    return packLists(this.group, this.state.firstSlot, index, made);
  }

  private async searchWithin(
    seconds: number,
    side: Side,
    owners: Int32Array,
    supervisor: Supervisor,
  ): Promise<ListChunk> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(new Error(`The search took over ${seconds} s.`)), seconds * 1000);
    const stop = (): void => deadline.abort(supervisor.signal.reason);
    supervisor.signal.addEventListener('abort', stop);
    supervisor.observer.moved?.('busyThreads', 1);
    try {
      return await untilAborted(this.search!.lists(side, owners, deadline.signal), deadline.signal);
    } finally {
      clearTimeout(timer);
      supervisor.signal.removeEventListener('abort', stop);
      supervisor.observer.moved?.('busyThreads', -1);
    }
  }
}

/** Every list of the group. */
export function fullWork(group: LoadedGroup, state: GroupState, search: Search, chunkSize: number): Work {
  const { sides, nodes } = group.snapshot;
  return new Work(
    group,
    state,
    sides.flatMap((side) => chunksOf(group, side, nodes[side].liveRows(), chunkSize)),
    search,
  );
}
