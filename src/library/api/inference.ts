import type { ReadOptions } from '../../core/read-options.js';
import type { ColumnReason } from '../../model/column-reason.js';
import type { Model } from '../../model/model.js';
import type { CallOptions, MatchOptions, ModelOptions } from './input.js';

export interface InferOptions extends Pick<MatchOptions, 'left' | 'right'>, ModelOptions, ReadOptions, CallOptions {
  /** For dates that read in two ways, such as 01/02/2030. */
  order?: 'dmy' | 'mdy';
  /** For numbers that read in two ways, such as 1,250. */
  decimal?: '.' | ',';
}

export interface InferredModel {
  /** With its fields, scales and spellings filled in: ready to edit, and to give back as a model. */
  model: Model;
  /** Why each column is used or left out. Empty if the fields were given. */
  reasons: ColumnReason[];
}
