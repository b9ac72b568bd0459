import { InputError } from '../core/errors.js';
import { atOnce } from '../core/long-work/steps.js';
import type { IdPair, Side } from '../core/node-table.js';
import type { GivenPairs } from '../core/pairs.js';
import { unguardFormula } from '../files/csv-text.js';
import { fitPairs } from '../model/fit-pairs.js';
import type { IdIndex } from '../model/id-index.js';
import type { CallOptions } from './api/input.js';
import { ignoreNote } from './arguments.js';

/** Known pairs, with their ids as a result spells them. `ids` are those that the result shows, which may not be all. */
export function truePairs(
  given: GivenPairs,
  ids: Record<Side, IdIndex>,
  { onNote = ignoreNote }: CallOptions,
): IdPair[] {
  const { pairs } = atOnce(fitPairs(given, { ...ids, isPartial: true }, onNote));
  if (pairs.length > 0) return pairs.map(([left, right]) => [unguardFormula(left), unguardFormula(right)]);
  throw new InputError({
    code: 'no-pairs',
    problem: 'There are no true pairs.',
    fix: 'Give a left id and a right id on each row.',
  });
}
