// What the command line and the server need beyond the public API. index.ts exports nothing of this file.
import type { ListChunk } from '../../lists/chunk.js';
import type { Side } from '../../core/node-table.js';
import type { ListSummary } from './lists.js';

/** All the lists of one side, in bounded memory. Rows in `chunks` index `ownerIds` and `partnerIds`. */
export interface ListStream {
  readonly side: Side;
  readonly ownerIds: readonly string[];
  readonly partnerIds: readonly string[];
  /** Cut at `topK`, with nothing hidden left in. Read it once. */
  readonly chunks: AsyncIterable<ListChunk>;
  /** Of the chunks read so far. */
  summary(examples?: number): ListSummary;
  /** Frees threads or the transaction. Always call it, also after reading to the end. */
  close(): Promise<void>;
}
