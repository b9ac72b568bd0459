import { InputError } from '../core/errors.js';
import type { Model } from '../model/model.js';
import { nodesFromTables } from '../model/nodes-from-tables.js';
import { type SettledModel, settleModel, type Spellings } from '../model/settle-model.js';
import type { Part } from '../model/table-parts.js';
import type { GroupNodes } from '../core/node-table.js';
import type { MatchOptions } from './api/input.js';
import { checkSidesSuitModel, duplicatesOf, ignoreNote } from './arguments.js';
import { givenModel } from './given-model.js';
import { readSides } from './sources.js';

export interface FittedInput extends SettledModel {
  model: Model;
  nodes: GroupNodes;
  parts: Part[];
}

/** Reads the tables of a run that has no database, and fits its model to them. */
export async function fitInput(options: MatchOptions, spellings?: Spellings): Promise<FittedInput> {
  const { preset, strict, onNote = ignoreNote } = options;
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
  const idNames = Object.fromEntries(parts.map(({ side, idColumn }) => [side, [idColumn ?? []].flat()]));
  return {
    model,
    nodes,
    parts,
    ...settleModel(model, nodes, { preset, bipartite, lackingColumn: 'error', strict, onNote, spellings, idNames }),
  };
}
