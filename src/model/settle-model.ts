import type { DateField, Field, NumberField } from '../comparators/field.js';
import type { OnNote } from '../core/notes.js';
import type { GroupNodes } from '../core/node-table.js';
import { AmbiguityError, SPELLING_CHOICES } from '../values/ambiguity.js';
import { editableModel, fitModel, type FittedModel } from './fit.js';
import { type ColumnReason, inferFields } from './infer.js';
import type { Model, Preset } from './model.js';

/** How a user says that the files write dates and numbers. */
export interface Spellings extends Pick<DateField, 'order'>, Pick<NumberField, 'decimal'> {
  /** Hears of each inferred field that reads in two ways. The field then gets a guess, and the fit goes on. */
  onAmbiguity?: (ambiguity: AmbiguityError, fieldIndex: number) => void;
}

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
    onNote({
      level: 'info',
      code: 'column-judged',
      message: `${used ? 'Scoring' : 'Leaving out'} "${column}"${place}: ${reason}`,
    });
  }
  for (const message of warnings) onNote({ level: 'warning', code: 'nothing-scored', message });

  const fit = (): FittedModel => fitModel({ ...model, fields }, nodes, { bipartite, lackingColumn, onNote });
  const fitted = spellings.onAmbiguity && !model.fields ? fitGuessing(fields, fit, spellings.onAmbiguity) : fit();
  noteUnknownMarkers(fields, fitted, onNote);
  return { fields, reasons, fitted };
}

/** Writes its guesses into `fields`, which `fit` reads. */
function fitGuessing(
  fields: Field[],
  fit: () => FittedModel,
  onAmbiguity: NonNullable<Spellings['onAmbiguity']>,
): FittedModel {
  for (;;) {
    try {
      return fit();
    } catch (error) {
      if (!(error instanceof AmbiguityError)) throw error;
      const { column, key } = error;
      const index = fields.findIndex((field) => [field.column, field.against].includes(column) && !(key in field));
      // The column is a rule's, and the user has a model to answer in.
      if (index < 0) throw error;
      fields[index] = { ...fields[index], [key]: SPELLING_CHOICES[key][0] };
      onAmbiguity(error, index);
    }
  }
}

function noteUnknownMarkers(fields: Field[], fitted: FittedModel, onNote: OnNote): void {
  editableModel({ fields }, fitted).fields?.forEach((field, index) => {
    if (field.compare !== 'number' || field.unknown === undefined || 'unknown' in fields[index]) return;
    onNote({
      level: 'info',
      code: 'counted-as-blank',
      message: `Column "${field.column}": ${field.unknown} is its only negative value, so it counts as blank. If it is a value, give the field a "scale" and no "unknown".`,
    });
  });
}

function spelt(field: Field, { order, decimal }: Spellings): Field {
  if (order && field.compare === 'date') return { order, ...field };
  return decimal && field.compare === 'number' && !field.levels ? { decimal, ...field } : field;
}
