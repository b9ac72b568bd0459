import { basename } from 'node:path';
import { InputError } from '../core/errors.js';
import type { Exclusion } from '../core/exclusion.js';
import { atOnce } from '../core/long-work/steps.js';
import type { IdPair, Side } from '../core/node-table.js';
import type { GivenPairs } from '../core/pairs.js';
import { asExclusions, fitPairs, type FittedPairs, noteStrayPairs } from '../model/fit-pairs.js';
import { IdIndex } from '../model/id-index.js';
import type { MatchOptions, PairSource } from './api/input.js';
import { hiddenFromOf, ignoreNote } from './arguments.js';
import { type KeptPairs, placesIn } from './assignment/kept-pairs.js';
import type { FittedInput } from './fit-input.js';
import { readPairs } from './sources.js';

type PairReading = Pick<MatchOptions, 'encoding' | 'signal' | 'onNote'>;

/** The exclusions of a run that has no database, with their ids as its nodes have them. */
export async function readExclusions(input: FittedInput, options: MatchOptions): Promise<Exclusion[]> {
  const { exclusions, onNote = ignoreNote } = options;
  if (exclusions === undefined) return [];
  const { given, fitted, left, right } = await readAmongNodes(input, exclusions, options);
  const { pairs } = fitted;
  if (
    given.file !== undefined &&
    pairs.length > 0 &&
    !pairs.some(([one, other]) => left.has(one) || right.has(other))
  ) {
    throw new InputError({
      code: 'not-pairs',
      problem: `${given.file} names no node, so it would bar nobody. Its first pair is ${JSON.stringify(pairs[0])}, and the first node is ${JSON.stringify(input.parts[0].ids[0])}.`,
      fix: 'Put the two id columns first, and take the same ids for the nodes.',
    });
  }
  noteStrayPairs(fitted, onNote);
  return asExclusions({ ...fitted, pairs: ofStayingRows(input, pairs) }, hiddenFromOf(options));
}

/** The pairs that an assignment is to keep, and where each was written. */
export async function readKeptPairs(input: FittedInput, source: PairSource, options: PairReading): Promise<KeptPairs> {
  const { given, fitted } = await readAmongNodes(input, source, options);
  const pairs = ofStayingRows(input, fitted.pairs);
  return { pairs, placeOf: placesIn(given, pairs.length) };
}

async function readAmongNodes(
  { parts, model }: FittedInput,
  source: PairSource,
  { encoding, signal, onNote = ignoreNote }: PairReading,
): Promise<{ given: GivenPairs; fitted: FittedPairs; left: IdIndex; right: IdIndex }> {
  const given = await readPairs(source, { encoding, signal, onNote });
  const [ofLeft, ofRight = ofLeft] = parts;
  const [left, right = left] = parts.map(({ ids, superseded }) => new IdIndex(ids.concat([...superseded.keys()])));
  const namesOf = (side: Side, { table, idColumn } = ofLeft): (string | undefined)[] => [
    idColumn,
    model.partition?.[side] ?? basename(table.name),
  ];
  const names = { left: namesOf('left'), right: namesOf('right', ofRight) };
  return { given, fitted: atOnce(fitPairs(given, { left, right, names }, onNote)), left, right };
}

/** A pair with a person's dropped row is one with the row that stays. */
function ofStayingRows({ parts: [ofLeft, ofRight = ofLeft] }: FittedInput, pairs: IdPair[]): IdPair[] {
  return pairs.map(([one, other]) => [ofLeft.superseded.get(one) ?? one, ofRight.superseded.get(other) ?? other]);
}
