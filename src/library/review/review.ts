// What a new group would be made of, for a user to correct before anything is stored.
import { InputError } from '../../core/errors.js';
import type { Note } from '../../core/notes.js';
import { servingColumn } from '../../model/find-id.js';
import { todayOf } from '../../model/fit.js';
import { inferFields } from '../../model/infer.js';
import { chosenFields } from '../../model/inference/chosen-field.js';
import { toolsColumns } from '../../model/inference/survey-tools.js';
import type { Model } from '../../model/model.js';
import { nodesFromTables, type NodesOfTables } from '../../model/nodes-from-tables.js';
import { holdsPeople } from '../../model/people.js';
import { settleModel, withDerived } from '../../model/settle-model.js';
import { reportCells } from '../../snapshot/report-cells.js';
import { Snapshot } from '../../snapshot/snapshot.js';
import type { InferOptions } from '../api/inference.js';
import { checkSidesSuitModel, duplicatesOf } from '../arguments.js';
import { givenModel } from '../given-model.js';
import { readSides } from '../sources.js';
import { corrected } from './corrections.js';
import type { Corrections, Review } from './shapes.js';

export interface ReviewOptions extends InferOptions {
  corrections?: Corrections;
}

type Tables = Awaited<ReturnType<typeof readSides>>;

/** An error in tables that could be read has their `columns` in its details, since choosing another may be the remedy. */
export async function review(options: ReviewOptions): Promise<Review> {
  const notes: Note[] = [];
  const given = await givenModel({ ...options, preset: undefined });
  const tables = await readSides(options, { ...options, onNote: (note) => void notes.push(note) });
  const columns = Object.fromEntries(
    Object.entries(tables).flatMap(([side, table]) => (table ? [[side, [...table.columns.keys()]]] : [])),
  );
  try {
    const reviewed = reviewTables(tables, given, options);
    return { ...reviewed, columns, notes: [...notes, ...reviewed.notes] };
  } catch (error) {
    throw error instanceof InputError ? Object.assign(error, { details: { ...error.details, columns } }) : error;
  }
}

function reviewTables(tables: Tables, given: Model, options: ReviewOptions): Omit<Review, 'columns'> {
  const { preset = 'compatibility', corrections: { paired = [], unpaired = [] } = {} } = options;
  const { model, nodes, sides, parts, notes } = identified(tables, given, options);
  checkSidesSuitModel(sides, model);
  const bipartite = sides.includes('right');

  const inference = model.fields
    ? { fields: model.fields, reasons: [], notes: [], isConstant: model.fields.length === 0 }
    : inferFields(withDerived(model, nodes, todayOf(model, {})), { preset, bipartite, model });
  // Linking compares whole rows, so it has no pairs to correct.
  const isLinkage = !model.fields && preset === 'linkage';
  const choice = isLinkage ? inference : corrected(inference, chosenFields(paired, nodes, bipartite, model), unpaired);
  notes.push(...choice.notes);

  const onNote = (note: Note): void => void notes.push(note);
  const idNames = Object.fromEntries(parts.map(({ side, idColumn }) => [side, [idColumn ?? []].flat()]));
  const people = holdsPeople(model, preset);
  const { fields, fitted } = settleModel({ ...model, people, fields: choice.fields }, nodes, {
    bipartite,
    lackingColumn: 'error',
    onNote,
    idNames,
    spellings: options,
  });
  reportCells(new Snapshot(fitted, nodes, []), { onNote });
  return {
    model: isLinkage ? model : { ...model, people, fields },
    fields,
    reasons: choice.reasons,
    notes,
    sides: parts.map(({ ids, idColumn }) => ({ count: ids.length, idColumn })),
    lacksFields: fields.length === 0 && !inference.isConstant && !model.rules?.length,
  };
}

/** The nodes as a new group would take them, and the model with their id columns. */
function identified(
  tables: Tables,
  model: Model,
  options: ReviewOptions,
): NodesOfTables & { model: Model; notes: Note[] } {
  const notes: Note[] = [];
  const found = nodesFromTables(tables, model, (note) => void notes.push(note), {
    preset: options.preset,
    duplicates: duplicatesOf(options),
    stored: { idColumns: {}, sidesWithNodes: [] },
  });
  const id: Model['id'] = {};
  let hasBetterId = false;
  for (const { side, table, rows, idColumn } of found.parts) {
    if (side === 'neither' || idColumn === undefined) continue;
    // A survey tool's id is that of a response, so whoever answers again would be a new person.
    const isOpen = (typeof model.id === 'object' ? model.id[side] : model.id) === undefined && !model.partition;
    const isResponse = isOpen && holdsPeople(model, options.preset) && toolsColumns([...table.columns.keys()]).size > 0;
    const serving = isResponse ? servingColumn(table, [rows], model) : undefined;
    id[side] = serving?.isEmail ? serving.name : idColumn;
    hasBetterId ||= id[side] !== idColumn;
  }
  if (hasBetterId) return identified(tables, { ...model, id }, options);
  return { ...found, notes, model: Object.keys(id).length > 0 ? { ...model, id } : model };
}
