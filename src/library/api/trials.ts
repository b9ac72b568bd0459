import type { Side } from '../../core/node-table.js';
import type { CallOptions, SideOption } from './input.js';

export interface TrialOptions extends SideOption, CallOptions {
  /** How many lists to compare. Default 200, at most 1,000. */
  sample?: number;
}

/** What a model would do to a sample of one side's lists. Both models are applied to the nodes as they stand. */
export interface ModelTrial {
  side: Side;
  /** How many lists were compared, and how many the side would have. */
  sampled: number;
  nodes: number;
  /** How many of the sampled lists are empty under the group's model, and would be under the one tried. */
  emptyBefore: number;
  emptyAfter: number;
  /** The mean of the lists' `kept`; `null` if all were empty before. */
  topTenKept: number | null;
  /** Those that change most come first. */
  lists: TriedList[];
}

export interface TriedList {
  referenceId: string;
  /** The ids of its top ten, best first. */
  before: string[];
  after: string[];
  /** The share of `before` that is in `after`; `null` if `before` is empty. */
  kept: number | null;
}
