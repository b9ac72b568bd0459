import type { CallOptions } from './input.js';

/** The path of a dump, `-` for standard input, or its bytes. It may be gzipped. */
export type DumpSource = string | Uint8Array | AsyncIterable<Uint8Array>;

export interface LoadOptions extends Pick<CallOptions, 'signal' | 'onProgress'> {
  /** Default `default`. It is made if need be. */
  domain?: string;
  /** Another name for the group, if the dump holds one alone. */
  as?: string;
}

export interface LoadReport {
  name: string;
  nodes: number;
  exclusions: number;
  /** The current one, and earlier rounds. */
  assignments: number;
  /** Without one, the next cycle fits the model, as the source's would have. */
  hasFit: boolean;
}
