import { editableModel } from '../model/fit.js';
import type { Model } from '../model/model.js';
import type { Spellings } from '../model/settle-model.js';
import { reportCells } from '../snapshot/report-cells.js';
import { Snapshot } from '../snapshot/snapshot.js';
import type { MatchOptions } from './api/input.js';
import type { InferredModel } from './api/inference.js';
import { ignoreNote } from './arguments.js';
import { fitInput, type FittedInput } from './fit-input.js';

/** The model that `match` would use on the same input. */
export async function inferModel(options: MatchOptions, spellings?: Spellings): Promise<InferredModel> {
  const input = await fitInput(options, spellings);
  const { nodes, fitted, reasons } = input;
  reportCells(new Snapshot(fitted, nodes, []), { strict: options.strict, onNote: options.onNote ?? ignoreNote });
  return { model: writtenModel(input), reasons };
}

/** The model with all that was inferred and fitted written in. */
export function writtenModel({ model, parts, fields, fitted }: FittedInput): Model {
  // With its fields written out, the model must say what inference took for granted.
  const people = parts.some(({ superseded }) => superseded.size > 0) && { people: true };
  return editableModel({ ...model, ...people, fields }, fitted);
}
