import { editableModel } from '../model/fit.js';
import type { Spellings } from '../model/settle-model.js';
import { reportCells } from '../snapshot/report-cells.js';
import { Snapshot } from '../snapshot/snapshot.js';
import type { MatchOptions } from './api/input.js';
import type { InferredModel } from './api/inference.js';
import { ignoreNote } from './arguments.js';
import { fitInput } from './fit-input.js';

/** The model that `match` would use on the same input. */
export async function inferModel(options: MatchOptions, spellings?: Spellings): Promise<InferredModel> {
  const { model, nodes, parts, fields, fitted, reasons } = await fitInput(options, spellings);
  reportCells(new Snapshot(fitted, nodes, []), { strict: options.strict, onNote: options.onNote ?? ignoreNote });
  // With its fields written out, the model must say what inference took for granted.
  const people = parts.some(({ superseded }) => superseded.size > 0) && { people: true };
  return { model: editableModel({ ...model, ...people, fields }, fitted), reasons };
}
