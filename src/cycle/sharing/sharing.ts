import type { Lease } from '../../store/cycle/lease.js';
import type { CyclePlan } from '../plan-cycle.js';

/** A full cycle that is about to load its group. It is plain JSON, which `loadAhead` takes. */
export interface LoadNotice {
  readonly lease: Lease;
  readonly plan: Exclude<CyclePlan, { kind: 'idle' }>;
  readonly nodes: number;
}

/** All that another process needs to search chunks of a full cycle. It is plain JSON. */
export interface WorkTicket {
  readonly lease: Lease;
  readonly work: string;
  readonly fitHash: string;
  readonly chunkSize: number;
}

export interface ChunkStager {
  /** Searches one chunk and stages it, with retries. Call it up to `threads` times at once. Repeating it is harmless. */
  stage(chunk: number): Promise<void>;
}

/** The chunks of a full cycle, offered to other processes. */
export interface SharedChunks {
  /** Those not yet staged. */
  readonly chunks: readonly number[];
  /** How long the whole search would take on one thread. */
  readonly expectedSeconds: number;
  /** Aborts when the cycle fails or is stopped. */
  readonly signal: AbortSignal;
  /** Readies the cycle to be joined, and gives what `joinWork` takes. */
  ticket(): Promise<WorkTicket>;
  /** This process's own search, which is open already. */
  readonly here: ChunkStager;
  /** The chunks that nobody has staged yet. Ask now and then: it tells the watchdog of the others' progress. */
  unstaged(): Promise<number[]>;
}

/** Gets as many chunks staged as it likes. The cycle searches the rest itself, so for a small one it can just return. */
export type ShareChunks = (shared: SharedChunks) => Promise<void>;
