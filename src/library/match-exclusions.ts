import { basename } from 'node:path';
import { InputError } from '../core/errors.js';
import { atOnce } from '../core/long-work/steps.js';
import type { IdPair, Side } from '../core/node-table.js';
import { fitPairs, noteStrayPairs } from '../model/fit-pairs.js';
import { IdIndex } from '../model/id-index.js';
import type { MatchOptions } from './api/input.js';
import { ignoreNote } from './arguments.js';
import type { FittedInput } from './fit-input.js';
import { readPairs } from './sources.js';

/** The exclusions of a run that has no database, with their ids as its nodes have them. */
export async function readExclusions({ parts, model }: FittedInput, options: MatchOptions): Promise<IdPair[]> {
  const { exclusions, encoding, signal, onNote = ignoreNote } = options;
  if (exclusions === undefined) return [];
  const given = await readPairs(exclusions, { encoding, signal, onNote });
  const [ofLeft, ofRight = ofLeft] = parts;
  const [left, right = left] = parts.map(({ ids, superseded }) => new IdIndex(ids.concat([...superseded.keys()])));
  const namesOf = (side: Side, { table, idColumn } = ofLeft): (string | undefined)[] => [
    idColumn,
    model.partition?.[side] ?? basename(table.name),
  ];
  const names = { left: namesOf('left'), right: namesOf('right', ofRight) };
  const fitted = atOnce(fitPairs(given, { left, right, names }, onNote));

  const { pairs } = fitted;
  if (
    given.file !== undefined &&
    pairs.length > 0 &&
    !pairs.some(([one, other]) => left.has(one) || right.has(other))
  ) {
    throw new InputError({
      code: 'not-pairs',
      problem: `${given.file} names no node, so it would bar nobody. Its first pair is ${JSON.stringify(pairs[0])}, and the first node is ${JSON.stringify(ofLeft.ids[0])}.`,
      fix: 'Put the two id columns first, and take the same ids for the nodes.',
    });
  }
  noteStrayPairs(fitted, onNote);
  // What barred a person's dropped row bars the row that stays.
  return pairs.map(([one, other]) => [ofLeft.superseded.get(one) ?? one, ofRight.superseded.get(other) ?? other]);
}
