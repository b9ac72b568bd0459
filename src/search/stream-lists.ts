import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { Search } from './search.js';

const SMALLEST_CHUNK = 512;

export interface StreamOptions {
  threads: number;
  chunkSize?: number;
  signal?: AbortSignal;
}

/** The owners' lists, in order. Only a few chunks are searched ahead, so a slow reader holds the search back. */
export async function* streamLists(
  search: Search,
  side: Side,
  owners: Int32Array,
  { threads, chunkSize = search.plan.chunkSize, signal }: StreamOptions,
): AsyncGenerator<ListChunk> {
  // Small chunks are queued two deep, so that no thread idles while another's chunk is awaited or read.
  const isExact = search.plan.method === 'exact';
  const window = isExact ? 2 * threads : threads;
  const ahead: Promise<ListChunk>[] = [];
  let next = 0;
  const fill = (): void => {
    while (next < owners.length && ahead.length < window) {
      // The last chunks shrink, so that the threads finish together.
      const share = isExact && threads > 1 ? Math.ceil((owners.length - next) / window) : Infinity;
      const size = Math.min(chunkSize, Math.max(SMALLEST_CHUNK, share));
      const chunk = search.lists(side, owners.subarray(next, (next += size)), signal);
      // Its failure is met in turn, or never, if the reader stops first.
      chunk.catch(() => {});
      ahead.push(chunk);
    }
  };
  for (fill(); ahead.length > 0;) {
    const chunk = await ahead.shift()!;
    fill();
    yield chunk;
  }
}
