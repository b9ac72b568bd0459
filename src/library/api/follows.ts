import type { Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import type { CallOptions, SideOption } from './input.js';

/** A table under a view. `columns` hold the node's id, or a pair's two. With none, any write has every row compared. */
export interface Watch {
  table: string;
  columns?: string[];
}

/** Give `id` or `pairs`. With `pairs`, `side` is that of the first column's nodes. */
export interface FollowOptions extends SideOption, CallOptions {
  /** The column of the nodes' ids. */
  id?: string;
  /** The columns of two ids, which each row bars from each other's lists. */
  pairs?: [from: string, to: string];
  /** Hides `to` from the list of `from` alone. */
  oneWay?: boolean;
  /** For a view. */
  watch?: Watch[];
  /** Asked before over half of a side, and over 100 nodes, are deleted for having no row. Without it, that is refused. */
  confirm?: (loss: { side: Side; deleting: number; of: number }) => boolean | Promise<boolean>;
}

/** A table or view that a group follows, by its names of today. */
export interface Follow {
  relation: string;
  side: Side;
  id: string | null;
  pairs: string[] | null;
  oneWay: boolean;
  watch: Required<Watch>[];
  /** What is not followed, and how to mend that. */
  problems: Note[];
}

export interface FollowReport extends Follow {
  /** The nodes or exclusions that it gives. */
  rows: number;
  /** The columns that are copied into nodes. */
  columns: string[];
  /** What was made for each watched table. */
  created: { table: string; function: string; triggers: string[] }[];
}
