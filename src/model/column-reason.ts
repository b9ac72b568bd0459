import type { Field } from '../comparators/field.js';
import type { Side } from '../core/node-table.js';

/** Why inference uses a column, or leaves it out. */
export interface ColumnReason {
  column: string;
  /** The right side's column, where its name differs. */
  against?: string;
  /** Absent where it holds for every side. */
  side?: Side;
  used: boolean;
  /** How a used column is compared. */
  compare?: Field['compare'];
  reason: string;
}

/** A left column and the partners' column that it is compared with. In a symmetric group the two may be one. */
export interface ColumnPair {
  column: string;
  against: string;
}
