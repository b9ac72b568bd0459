// The console imports these types, and so this file imports no code.
import type { Field } from '../../comparators/field.js';
import type { Side } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import type { ColumnPair, ColumnReason } from '../../model/column-reason.js';
import type { Model } from '../../model/model.js';

/** What a user has changed in the fields that were inferred, or given. */
export interface Corrections {
  paired: ColumnPair[];
  unpaired: ColumnPair[];
}

export interface Review {
  /** With its ids and fields written out, so that a group which is given it is the one that was reviewed. */
  model: Model;
  fields: Field[];
  reasons: ColumnReason[];
  notes: Note[];
  /** One, or two. */
  sides: { count: number; idColumn?: string }[];
  columns: Partial<Record<Side, string[]>>;
  /** Nothing would be scored, and nobody has asked for that. */
  lacksFields: boolean;
}
