import { InputError } from '../core/errors.js';
import type { IdNames } from '../model/computed-columns.js';
import type { Model } from '../model/model.js';
import { nodesFromTables } from '../model/nodes-from-tables.js';
import { type SettledModel, settleModel, type Spellings } from '../model/settle-model.js';
import type { Part } from '../model/table-parts.js';
import type { GroupNodes } from '../core/node-table.js';
import type { MatchOptions } from './api/input.js';
import { checkSidesSuitModel, duplicatesOf, ignoreNote } from './arguments.js';
import { givenModel } from './given-model.js';
import { readSides } from './sources.js';

export interface ReadInput {
  model: Model;
  nodes: GroupNodes;
  parts: Part[];
  bipartite: boolean;
}

export interface FittedInput extends ReadInput, SettledModel {}

/** Reads the tables of a run that has no database, and fits its model to them. */
export async function fitInput(options: MatchOptions, spellings?: Spellings): Promise<FittedInput> {
  return fitTo(await readInput(options), options, spellings);
}

export async function readInput(options: MatchOptions): Promise<ReadInput> {
  const { preset, onNote = ignoreNote } = options;
  if (options.left === undefined) {
    throw new InputError({
      code: 'bad-argument',
      problem: 'There is nothing to match.',
      fix: 'Give `left`: rows, or the path of a file.',
    });
  }
  const model = await givenModel(options);
  const duplicates = duplicatesOf(options);
  const { nodes, sides, parts } = nodesFromTables(await readSides(options, options), model, onNote, {
    preset,
    duplicates,
  });
  checkSidesSuitModel(sides, model);
  const bipartite = sides.includes('right');
  if (model.matchType === 'bipartite' && !bipartite) {
    throw new InputError({
      code: 'right-side-needed',
      problem: 'The model is bipartite, but there is only one side.',
      fix: 'Give a right file, split the left one with "partition", or remove "matchType".',
    });
  }
  options.signal?.throwIfAborted();
  return { model, nodes, parts, bipartite };
}

export function fitTo(input: ReadInput, options: MatchOptions, spellings?: Spellings): FittedInput {
  const { model, nodes, parts, bipartite } = input;
  const { preset, strict, onNote = ignoreNote } = options;
  const idNames = idNamesOf(parts);
  return {
    ...input,
    ...settleModel(model, nodes, { preset, bipartite, lackingColumn: 'error', strict, onNote, spellings, idNames }),
  };
}

export function idNamesOf(parts: Part[]): IdNames {
  return Object.fromEntries(parts.map(({ side, idColumn }) => [side, [idColumn ?? []].flat()]));
}
