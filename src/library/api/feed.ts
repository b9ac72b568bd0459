import type { Side } from '../../core/node-table.js';

/** What one publication did to one list. To replay it, take out `removed`, and then put in `added`. */
export interface ListChange {
  /** It rises in the order of publication, within a group. */
  position: number;
  side: Side;
  /** The node whose list it is. */
  referenceId: string;
  /** Partners' ids, best first. */
  added: string[];
  removed: string[];
  cycleId: string;
}

export interface Feed {
  on: boolean;
  /** The position of the newest change. Lists that are read after this hold every change up to it. */
  latest: number;
}

export interface ChangePage extends Feed {
  changes: ListChange[];
  /** The `after` of the following page. It is `null` on the last: go on from `latest` then. */
  next: number | null;
}

export interface ChangeOptions {
  /** A position that the feed gave. Default: before the oldest change that is kept. */
  after?: number;
  /** From 1 to 1,000. Default 100. */
  limit?: number;
}
