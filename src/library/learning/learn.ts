import type { Field } from '../../comparators/field.js';
import { usableCores } from '../../core/cores.js';
import { InputError } from '../../core/errors.js';
import type { Note } from '../../core/notes.js';
import { heldFile } from '../../files/read/read-table.js';
import { learnWeights, LIST_LENGTH, recallAt } from '../../learn/learn-weights.js';
import { withComputed } from '../../model/computed-columns.js';
import { fitModel, todayOf } from '../../model/fit.js';
import { columnFields, numberFields } from '../../model/inference/column-fields.js';
import { columnsOfField } from '../../model/model-columns.js';
import type { Preset } from '../../model/model.js';
import { reportCells } from '../../snapshot/report-cells.js';
import { Snapshot } from '../../snapshot/snapshot.js';
import type { NamedBytes } from '../api/input.js';
import type { LearnedModel, LearnOptions } from '../api/learning.js';
import { ignoreNote, MOST_THREADS, wholeNumber } from '../arguments.js';
import { type FittedInput, fitInput, idNamesOf } from '../fit-input.js';
import { givenModel } from '../given-model.js';
import { writtenModel } from '../infer-model.js';
import { readExclusions, readKeptPairs } from '../node-pairs.js';
import { isFile } from '../sources.js';
import { knownRows } from './known-pairs.js';

const PRESETS: Preset[] = ['compatibility', 'linkage'];

/** A model whose weights are fitted to known pairs. Where nothing says how to choose fields, the pairs choose the preset. */
export async function learn(given: LearnOptions): Promise<LearnedModel> {
  const { onNote = ignoreNote } = given;
  const model = await givenModel(given);
  const options = { ...given, model, overrides: undefined };
  if (model.fields) return learnUnder({ ...options, preset: undefined });
  if (options.preset) return learnUnder(options);

  const again = {
    ...options,
    left: await held(given.left, given),
    right: await held(given.right, given),
    pairs: await held(given.pairs, given),
    exclusions: await held(given.exclusions, given),
  } as LearnOptions;
  const trials = [];
  for (const preset of PRESETS) {
    const notes: Note[] = [];
    const outcome = await learnUnder({ ...again, preset, onNote: (note) => void notes.push(note) }).catch((error) => {
      if (error instanceof InputError) return error;
      throw error;
    });
    trials.push({ preset, notes, outcome, merit: outcome instanceof InputError ? -1 : meritOf(outcome) });
  }
  const { preset, notes, outcome } = trials[trials[1].merit > trials[0].merit || trials[0].merit < 0 ? 1 : 0];
  notes.forEach((note) => onNote(note));
  if (outcome instanceof InputError) throw outcome;
  onNote({
    level: 'info',
    code: 'preset-chosen',
    message: `Starting from the preset ${preset}, which suits these pairs best.`,
  });
  return outcome;
}

function meritOf({ improved, recall }: LearnedModel): number {
  return recall.reduce((sum, { before, after }) => sum + (improved ? after : before), 0);
}

/** A source that can be read twice. */
async function held(source: unknown, options: LearnOptions): Promise<unknown> {
  if (isFile(source)) return { format: (source as NamedBytes).format, ...(await heldFile(source, options)) };
  const isOnePass = typeof (source as Iterator<unknown> | undefined)?.next === 'function';
  return isOnePass ? [...(source as Iterable<unknown>)] : source;
}

async function learnUnder(options: LearnOptions): Promise<LearnedModel> {
  const { signal, strict, memoryBytes, onProgress, onNote = ignoreNote } = options;
  const threads = wholeNumber('threads', options.threads ?? usableCores(), MOST_THREADS);
  const input = await fitInput(options);
  if (input.fields.length === 0) {
    throw new InputError({
      code: 'nothing-to-score',
      problem: 'The model has no fields, so there are no weights to learn.',
      fix: 'Name the columns to compare under "fields", or leave that key out.',
    });
  }
  const exclusions = await readExclusions(input, { ...options, hiddenFrom: 'both' });
  const known = await readKeptPairs(input, options.pairs, options);

  onProgress?.({ stage: 'index', done: 0 });
  const widened = withColumnFields(input);
  const snapshot = new Snapshot(widened.fitted, input.nodes, exclusions, { memoryBytes });
  reportCells(widened === input ? snapshot : new Snapshot(input.fitted, input.nodes), { strict, onNote });
  const pairs = knownRows(snapshot, known, onNote);
  const given = widened.fields.map((_, at) => input.fitted.fields[at]?.weight ?? 0);
  const { weights, before, after } = await learnWeights(snapshot, pairs, given, {
    threads,
    inline: threads === 1,
    memoryBytes,
    signal,
  });

  const model = writtenModel(weights ? widened : input);
  const reweighed = (fields: Field[]): Field[] =>
    fields.flatMap((field, at) => (weights![at] > 0 ? { ...field, weight: weights![at] } : []));
  return {
    model: weights ? { ...model, fields: reweighed(model.fields!) } : model,
    improved: weights !== undefined,
    pairs: pairs.length,
    recall: [1, LIST_LENGTH].map((k) => ({ k, before: recallAt(k, before), after: recallAt(k, after) })),
  };
}

/** A text over several columns has one weight for them all, so each gets a field beside it. */
function withColumnFields(input: FittedInput): FittedInput {
  const { model, nodes, bipartite, fitted, parts } = input;
  const keyOf = (field: Field): string => JSON.stringify([field.compare, columnsOfField(field)]).toLowerCase();
  const present = new Set(input.fields.map(keyOf));
  const today = fitted.today ?? todayOf(model, {});
  const values = withComputed(nodes, fitted.computed, today);
  const texts = columnFields(input.fields, values, bipartite, model);
  const options = { bipartite, lackingColumn: 'error', idNames: idNamesOf(parts), today } as const;
  const added = [...texts, ...numberFields(texts, values, bipartite, model)]
    .filter((field) => !present.has(keyOf(field)))
    .flatMap((field) => {
      try {
        return { field, fitted: fitModel({ ...model, fields: [field] }, nodes, options).fields[0] };
      } catch (error) {
        // Nobody asked for the field, so numbers that read in two ways are no fault.
        if (error instanceof InputError) return [];
        throw error;
      }
    });
  if (added.length === 0) return input;
  return {
    ...input,
    fields: [...input.fields, ...added.map(({ field }) => field)],
    fitted: { ...fitted, fields: [...fitted.fields, ...added.map((one) => one.fitted)] },
  };
}
