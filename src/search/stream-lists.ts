import type { ListChunk } from '../tables/list-chunk.js';
import type { Side } from '../tables/node-table.js';
import type { Search } from './search.js';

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
  const window = search.plan.method === 'exact' ? 2 * threads : threads;
  const ahead: Promise<ListChunk>[] = [];
  let next = 0;
  const fill = (): void => {
    for (; next < owners.length && ahead.length < window; next += chunkSize) {
      const chunk = search.lists(side, owners.subarray(next, next + chunkSize), signal);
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
