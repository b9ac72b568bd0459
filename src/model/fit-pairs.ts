// People write pairs with no header, with the right side first, or in other capitals. The nodes tell which reading is meant.
import { InputError } from '../core/errors.js';
import { type Exclusion, type HiddenFrom, turnedRound } from '../core/exclusion.js';
import type { Steps } from '../core/long-work/steps.js';
import type { IdPair, Side } from '../core/node-table.js';
import type { OnNote } from '../core/notes.js';
import type { GivenPairs } from '../core/pairs.js';
import type { IdIndex } from './id-index.js';
import { headerIsTurned, isPairRow } from './pairs-header.js';

/** In a symmetric group, `right` is `left`. */
export interface PairSides extends Record<Side, IdIndex> {
  /** What else each side is called: its id column, its file, its role. */
  names?: Record<Side, (string | undefined)[]>;
  /** Only some of the nodes are known, so an id that is missing proves little. */
  isPartial?: boolean;
}

export interface FittedPairs {
  /** A left id and a right id, spelt as the nodes spell them. */
  pairs: IdPair[];
  /** Those of `pairs` that name an id which is not on its side. */
  strays: IdPair[];
  /** The pairs, as they were written, that fit no nodes so and were read otherwise. */
  respelt: IdPair[];
  /** For each of `pairs`, whether it was written with the right id first. */
  wasTurned: boolean[];
}

/** `either`: both orders fit. `none`: neither fits better, and an id is unknown. */
type Order = 'straight' | 'turned' | 'either' | 'none';

const PAIRS_PER_STEP = 1000;

export function* fitPairs(given: GivenPairs, sides: PairSides, onNote: OnNote): Steps<FittedPairs> {
  const { file, firstRow } = given;
  const hasNoHeader = firstRow !== undefined && isPairRow(given, sides);
  const written = hasNoHeader ? [firstRow].concat(given.pairs) : given.pairs;
  const orders: Order[] = [];
  for (const pair of written) if (orders.push(orderOf(pair, sides, file === undefined)) % PAIRS_PER_STEP === 0) yield;
  const header = hasNoHeader ? undefined : (given.header ?? firstRow);
  const isTurned = file !== undefined && isFileTurned(file, written, orders, header, sides);

  const fitted: FittedPairs = { pairs: [], strays: [], respelt: [], wasTurned: [] };
  let turned = 0;
  for (const [at, pair] of written.entries()) {
    const turns = isTurned || (orders[at] === 'turned' && !sides.isPartial);
    const [left, right] = turns ? [pair[1], pair[0]] : pair;
    const read: IdPair = [spelling(left, sides.left), spelling(right, sides.right)];
    const fits = ([one, other]: IdPair): boolean => sides.left.has(one) && sides.right.has(other);
    if (turns) turned++;
    fitted.wasTurned.push(turns);
    if (!fits(read)) fitted.strays.push(read);
    if (!fits(pair) && (read[0] !== pair[0] || read[1] !== pair[1])) fitted.respelt.push(pair);
    if (fitted.pairs.push(read) % PAIRS_PER_STEP === 0) yield;
  }
  const note = (message: string): void => onNote({ level: 'info', code: 'pairs-read-otherwise', message });
  if (hasNoHeader) note(`${file} has no header: its first row is a pair.`);
  if (turned > 0) note(`${turned} of the ${written.length} pairs name the right node first, and are read so.`);
  return fitted;
}

/** `hiddenFrom` is meant of the pairs as they were written: `reference` is the first id, whichever side that is on. */
export function asExclusions(
  { pairs, wasTurned }: Pick<FittedPairs, 'pairs' | 'wasTurned'>,
  hiddenFrom: HiddenFrom,
): Exclusion[] {
  if (hiddenFrom === 'both') return pairs;
  return pairs.map(([left, right], at) => [left, right, wasTurned[at] ? turnedRound(hiddenFrom) : hiddenFrom]);
}

/** A program's pair has its order by contract, so it is turned only if neither id is on its side. */
function orderOf([one, other]: IdPair, { left, right }: PairSides, isFromProgram: boolean): Order {
  const known = (ids: IdIndex, id: string): number => Number(ids.find(id).length > 0);
  const [straight, turned] = [known(left, one) + known(right, other), known(left, other) + known(right, one)];
  if (straight === turned) return straight === 2 ? 'either' : 'none';
  return straight > turned || (isFromProgram && straight > 0) ? 'straight' : 'turned';
}

function isFileTurned(
  file: string,
  pairs: IdPair[],
  orders: Order[],
  header: IdPair | undefined,
  sides: PairSides,
): boolean {
  const [straight, turned, either] = (['straight', 'turned', 'either'] as const).map((order) =>
    JSON.stringify(pairs[orders.indexOf(order)]),
  );
  if (sides.left === sides.right) return false;
  if (!straight) return Boolean(turned) || (header !== undefined && headerIsTurned(header, sides));
  if (!turned || !either || sides.isPartial) return false;
  throw new InputError({
    code: 'ambiguous-pairs',
    problem: `${file}: ${straight} fits the nodes with the left id first, ${turned} with the right id first, and ${either} in both ways.`,
    fix: 'Put the left id first in every row, and remove the pairs of nodes that are gone.',
  });
}

function spelling(id: string, ids: IdIndex): string {
  const found = ids.find(id);
  if (found.length <= 1) return found[0] ?? id;
  throw new InputError({
    code: 'ambiguous-pairs',
    problem: `The id ${JSON.stringify(id)} in a pair could be ${JSON.stringify(found[0])} or ${JSON.stringify(found[1])}.`,
    fix: 'Spell it as the node does.',
  });
}

export function noteStrayPairs({ pairs, strays }: FittedPairs, onNote: OnNote, ending = ''): void {
  if (strays.length === 0) return;
  onNote({
    level: 'warning',
    code: 'stray-exclusions',
    message: `${strays.length} of ${pairs.length} exclusions name an id that is not on its side, such as ${JSON.stringify(strays[0])}.${ending}`,
  });
}
