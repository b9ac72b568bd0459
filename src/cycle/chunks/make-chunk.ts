import { untilAborted } from '../../core/abort.js';
import { MatchloomError } from '../../core/errors.js';
import type { ListChunk } from '../../lists/chunk.js';
import type { Search } from '../../search/search.js';
import type { Cycle } from '../cycle.js';
import { problemOf } from '../supervisor.js';
import type { Chunk, ChunkSet } from './chunk-set.js';

/** Mends what can be mended of a chunk, and searches for the rest. A search that dies or times out is tried again. */
export async function makeChunk(
  cycle: Cycle,
  { chunks, search }: ChunkSet,
  index: number,
): Promise<{ mended?: ListChunk; searched?: ListChunk }> {
  const { supervisor } = cycle;
  const { side, owners, mend } = chunks[index];
  const { lists: mended, exhausted = owners } = (await mend?.()) ?? {};
  if (exhausted.length === 0) return { mended };
  try {
    const run = (): Promise<ListChunk> => searchWithTimeout(cycle, search!, { side, owners: exhausted });
    return { mended, searched: await supervisor.step('chunk', run, () => true) };
  } catch (cause) {
    supervisor.signal.throwIfAborted();
    throw new MatchloomError({
      code: 'chunk-failed',
      problem: `Chunk ${index + 1} of ${chunks.length} keeps failing: ${problemOf(cause)}`,
      fix: 'If it ran out of time or memory, lower the setting chunkSize or threads, or raise chunkTimeout.',
      cause,
    });
  }
}

async function searchWithTimeout(
  { parts, supervisor }: Cycle,
  search: Search,
  { side, owners }: Chunk,
): Promise<ListChunk> {
  const { chunkTimeout } = parts.settings;
  const timeout = new AbortController();
  const timer = setTimeout(
    () => timeout.abort(new Error(`The search took over ${chunkTimeout} s.`)),
    chunkTimeout * 1000,
  );
  const signal = AbortSignal.any([supervisor.signal, timeout.signal]);
  const run = async (): Promise<ListChunk> => {
    await parts.onStep?.('search', 'before');
    return search.lists(side, owners, signal);
  };
  parts.observer?.moved?.('busyThreads', 1);
  try {
    return await untilAborted(run(), signal);
  } finally {
    clearTimeout(timer);
    parts.observer?.moved?.('busyThreads', -1);
  }
}
