// What the command line and the server need beyond the public API. index.ts exports nothing of this file.
import type { ListChunk } from '../../lists/chunk.js';
import type { NodeTable, Side } from '../../core/node-table.js';
import type { ListSummary } from './lists.js';

/** One end of a pair. */
export interface ShownNodes {
  table: NodeTable;
  /** The column that the ids came from, which the table no longer has. */
  idColumn?: string;
}

/** All the lists of one side, in bounded memory. Rows in `chunks` index `ownerIds` and `partnerIds`. */
export interface ListStream {
  readonly side: Side;
  readonly ownerIds: readonly string[];
  readonly partnerIds: readonly string[];
  /** By the same rows. A stored group has values in them only if they were asked for. */
  readonly owners: ShownNodes;
  readonly partners: ShownNodes;
  /** Gives a way to say what a node has in common with each of its partners, if the model has been fitted. */
  inCommon(): Promise<((owner: number, partners: Int32Array) => string[]) | undefined>;
  /** Cut at `topK`, with nothing hidden left in. Read it once. */
  readonly chunks: AsyncIterable<ListChunk>;
  /** Of the chunks read so far. */
  summary(examples?: number): ListSummary;
  /** Frees threads or the transaction. Always call it, also after reading to the end. */
  close(): Promise<void>;
}
