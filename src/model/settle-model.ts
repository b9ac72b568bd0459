import type { DateField, Field, NumberField } from '../comparators/field.js';
import type { OnNote } from '../notes.js';
import type { GroupNodes } from '../tables/node-table.js';
import { fitModel, type FittedModel } from './fit.js';
import { type ColumnReason, inferFields } from './infer.js';
import type { Model, Preset } from './model.js';

/** How a user says that the files write dates and numbers. */
export type Spellings = Pick<DateField, 'order'> & Pick<NumberField, 'decimal'>;

export interface SettleOptions {
  preset?: Preset;
  bipartite: boolean;
  lackingColumn: 'error' | 'warning';
  onNote: OnNote;
  spellings?: Spellings;
}

export interface SettledModel {
  fields: Field[];
  /** Empty if the model has its own fields. */
  reasons: ColumnReason[];
  fitted: FittedModel;
}

/** Infers and fits all that a model leaves open, and says what it chose. */
export function settleModel(
  model: Model,
  nodes: GroupNodes,
  { preset = 'compatibility', bipartite, lackingColumn, onNote, spellings = {} }: SettleOptions,
): SettledModel {
  const {
    fields: chosen,
    reasons,
    warnings,
  } = model.fields
    ? { fields: model.fields, reasons: [], warnings: [] }
    : inferFields(nodes, { preset, bipartite, model });
  const fields = chosen.map((field) => spelt(field, spellings));
  for (const { column, side, used, reason } of reasons) {
    const place = side ? ` (${side})` : '';
    onNote({ level: 'info', message: `${used ? 'Scoring' : 'Leaving out'} "${column}"${place}: ${reason}` });
  }
  for (const message of warnings) onNote({ level: 'warning', message });
  return { fields, reasons, fitted: fitModel({ ...model, fields }, nodes, { bipartite, lackingColumn, onNote }) };
}

function spelt(field: Field, { order, decimal }: Spellings): Field {
  if (order && field.compare === 'date') return { order, ...field };
  return decimal && field.compare === 'number' && !field.levels ? { decimal, ...field } : field;
}
