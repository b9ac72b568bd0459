// What the command line and the server need beyond the public API. index.ts exports nothing of this file.
import type { ColumnReason } from '../../model/infer.js';
import type { Model } from '../../model/model.js';
import type { SearchPlan } from '../../search/plan.js';
import type { ListChunk } from '../../lists/chunk.js';
import type { Side } from '../../core/node-table.js';
import type { NamedBytes, PairOptions, PairSource, SideOption } from './input.js';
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

/** A `match` that has read its input and is ready to search. Lists come in the order of the input's rows. */
export interface MatchRun extends ListStream {
  readonly plan: SearchPlan;
  readonly fieldLabels: readonly string[];
  /** For each field, the similarity of each entry of the chunk. */
  similarities(chunk: ListChunk): Float64Array[];
}

export interface InferredModel {
  /** With its fields, scales and spellings filled in: ready to edit, and to give back as a model. */
  model: Model;
  /** Empty if the fields were given. */
  reasons: ColumnReason[];
}

export interface EvaluateOptions extends SideOption, PairOptions {
  /** A file that `match` or `export` wrote. */
  matches: string | NamedBytes;
  /** Always a left id, then a right id. `side` says whose lists `matches` holds. */
  truth: PairSource;
}

export interface Evaluation {
  /** Distinct true pairs. */
  pairs: number;
  /** At 1, 5, 10, 20 and the length of the longest list. `recall` is 0 to 1. */
  recall: { k: number; found: number; recall: number }[];
}
