import type { DateField, Field, NumberField } from '../comparators/field.js';
import { isSameColumn, resolveColumn } from '../core/column-name.js';
import { InputError } from '../core/errors.js';
import type { Note, OnNote } from '../core/notes.js';
import type { GroupNodes } from '../core/node-table.js';
import { AmbiguityError, SPELLING_CHOICES } from '../values/ambiguity.js';
import { addressSources, holdsPeople } from './people.js';
import { checkFlat, notesOnIdleFields } from './check-scored.js';
import { fitComputed, withComputed } from './computed-columns.js';
import { fitModel, type FitOptions, type FittedModel, todayOf } from './fit.js';
import { type ColumnReason, type Inference, inferFields } from './infer.js';
import type { Model, Preset } from './model.js';
import { noteStandIns } from './stand-in-notes.js';

/** How a user says that the files write those dates and numbers that read in two ways. */
export interface Spellings extends Pick<DateField, 'order'>, Pick<NumberField, 'decimal'> {
  /** Hears of each inferred field that reads in two ways. The field then gets a guess, and the fit goes on. */
  onAmbiguity?: (ambiguity: AmbiguityError, fieldIndex: number) => void;
}

export interface SettleOptions extends Pick<FitOptions, 'idNames' | 'today'> {
  preset?: Preset;
  bipartite: boolean;
  lackingColumn: 'error' | 'warning';
  /** Refuses a scored column that is empty on one side, or whose sides share no value. */
  strict?: boolean;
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
export function settleModel(model: Model, nodes: GroupNodes, options: SettleOptions): SettledModel {
  const { bipartite, lackingColumn, onNote, idNames, spellings = {} } = options;
  const today = todayOf(model, options);
  const {
    fields: chosen,
    reasons,
    notes,
  } = chooseFields(model, model.fields ? nodes : withDerived(model, nodes, today), options);
  const fields = [...chosen];

  const fit = (): FittedModel =>
    fitModel({ ...model, fields }, nodes, { bipartite, lackingColumn, onNote, idNames, today });
  const fitted = fitAnswering(fields, fit, model.fields ? { ...spellings, onAmbiguity: undefined } : spellings);
  noteStandIns(fields, fitted, onNote);
  warnOrRefuse([...notes, ...notesOnIdleFields(fitted, withComputed(nodes, fitted.computed, today))], options);
  const addresses = bipartite && holdsPeople(model, options.preset) ? addressSources(nodes) : undefined;
  return { fields, reasons, fitted: addresses ? { ...fitted, addresses } : fitted };
}

/** Inference sees the derived columns in place of their dates, which would otherwise count twice. */
export function withDerived(model: Model, nodes: GroupNodes, today: string): GroupNodes {
  const computed = fitComputed(model, nodes);
  const extended = withComputed(nodes, computed, today);
  for (const side of computed ? (['left', 'right'] as const) : []) {
    const { columns } = extended[side];
    for (const { name, source } of computed![side].derived)
      if (!isSameColumn(name, source)) columns.delete(resolveColumn(source, columns.keys()) ?? source);
  }
  return extended;
}

function chooseFields(
  model: Model,
  nodes: GroupNodes,
  options: SettleOptions,
): Pick<Inference, 'fields' | 'reasons' | 'notes'> {
  if (model.fields) return { fields: model.fields, reasons: [], notes: [] };
  const { preset = 'compatibility', bipartite, onNote } = options;
  const inference = inferFields(nodes, { preset, bipartite, model });
  if (inference.fields.length === 0) {
    // An error may follow, and these say how to mend it.
    for (const note of inference.notes) onNote(note);
    inference.notes = [checkFlat(inference, model, nodes, bipartite)];
  }
  const scoredFirst = inference.reasons.toSorted((a, b) => Number(b.used) - Number(a.used));
  for (const reason of scoredFirst) onNote({ level: 'info', code: 'column-judged', message: inWords(reason) });
  return inference;
}

function inWords({ column, against, side, used, compare, reason }: ColumnReason): string {
  const columns = `"${column}"${against ? ` against "${against}"` : ''}${side ? ` (${side})` : ''}`;
  return used ? `Scoring ${columns}: ${compare}: ${reason}` : `Leaving out ${columns}: ${reason}`;
}

function warnOrRefuse(notes: Note[], { strict, onNote }: SettleOptions): void {
  const refused = notes.filter(({ code }) => strict && code === 'sides-differ');
  if (refused.length > 0) {
    throw new InputError({
      code: 'sides-differ',
      problem: refused.map(({ message }) => message).join('\n'),
      fix: 'Fill in the column, spell its values alike on both sides, or leave it out of the model.',
    });
  }
  for (const note of notes) onNote(note);
}

/** Writes an answer, or else a guess, into each of `fields` that needs one. `fit` reads them. */
function fitAnswering(fields: Field[], fit: () => FittedModel, spellings: Spellings): FittedModel {
  for (;;) {
    try {
      return fit();
    } catch (error) {
      if (!(error instanceof AmbiguityError)) throw error;
      const { column, key } = error;
      const index = fields.findIndex((field) => [field.column, field.against].includes(column) && !(key in field));
      // The column is a rule's, and the user has a model to answer in.
      if (index < 0 || !(spellings[key] ?? spellings.onAmbiguity)) throw error;
      fields[index] = { ...fields[index], [key]: spellings[key] ?? SPELLING_CHOICES[key][0] };
      if (!spellings[key]) spellings.onAmbiguity?.(error, index);
    }
  }
}
