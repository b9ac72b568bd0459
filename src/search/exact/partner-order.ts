import type { Mask } from '../../rules/mask.js';
import type { SideView } from '../../snapshot/side-view.js';
import { asSets } from '../bounds/item-index.js';
import { Ranks } from '../bounds/ranks.js';
import { masksOf } from '../bounds/terms.js';
import { inIdOrder, sortRows } from '../sort-rows.js';

const BINS = 16;
const KEY_LIMIT = 2 ** 30;
/** A tile takes its whole memory however few rows it holds. */
const [LEAST_LONE_ROWS, MOST_LONE_BLOCKS] = [1024, 24];

interface Digit {
  base: number;
  of(row: number): number;
}

const NO_DIGIT: Digit = { base: 1, of: () => 0 };

function plainMasks(mask: Mask): Exclude<Mask, { kind: 'any' }>[] {
  return mask.kind === 'any' ? mask.branches.flat().flatMap(plainMasks) : [mask];
}

function digitOf(mask: Exclude<Mask, { kind: 'any' }>, partners: Int32Array): Digit {
  if (mask.kind === 'node') return mask.of === 'owner' ? NO_DIGIT : { base: 2, of: (row) => Number(mask.passes(row)) };
  if (mask.kind === 'within') {
    const ranks = new Ranks(partners, (row) => mask.value(row));
    return { base: BINS, of: (row) => Math.floor((BINS * ranks.of(mask.value(row))) / (ranks.highest + 1)) };
  }
  const { spans, items, hashes } = asSets(mask.theirs);
  const base = 1 + (mask.kind === 'same' ? hashes.length : Math.min(hashes.length, 4 * BINS));
  return { base, of: (row) => (spans[2 * row] === spans[2 * row + 1] ? 0 : (1 + items[spans[2 * row]]) % base) };
}

/** Partners that get tiles of their own. */
export interface Run {
  size: number;
  /** Its first tiles then foretell how high a list's cut will end up, since an owner meets no partner outside it. */
  isShuffled: boolean;
}

export interface PartnerOrder {
  rows: Int32Array;
  runs: Run[];
}

/** Partners that the rules treat alike stand together, so that a mask drops them by the tile. Lists do not depend on it. */
export function orderPartners(view: SideView, partners: Int32Array): PartnerOrder {
  const masks = masksOf(view);
  const isShuffled = masks.every(({ kind }) => kind === 'same');
  const given = isShuffled ? inIdOrder(partners, view.partnerHashes) : partners;
  const keys = new Int32Array(given.length);
  const blockOf = new Int32Array(view.partnerHashes.length / 2);
  let span = 1;
  for (const mask of masks.flatMap(plainMasks)) {
    const digit = digitOf(mask, given);
    if (span * digit.base > KEY_LIMIT) break;
    span *= digit.base;
    for (let i = 0; i < given.length; i++) keys[i] = keys[i] * digit.base + digit.of(given[i]);
    if (mask.kind === 'same' && masks.includes(mask))
      for (let i = 0; i < given.length; i++) blockOf[given[i]] = keys[i];
  }
  const rows = span === 1 ? given : sortRows(given, keys);
  return { rows, runs: runsOf(rows, blockOf, isShuffled) };
}

/** A block is the partners that `same` rules cannot tell apart. The largest stand alone, and the others share tiles. */
function runsOf(rows: Int32Array, blockOf: Int32Array, isShuffled: boolean): Run[] {
  const large: { from: number; size: number }[] = [];
  for (let from = 0, to = 0; from < rows.length; from = to) {
    while (to < rows.length && blockOf[rows[to]] === blockOf[rows[from]]) to++;
    if (to - from >= LEAST_LONE_ROWS) large.push({ from, size: to - from });
  }
  const lone = large.sort((a, b) => b.size - a.size).slice(0, MOST_LONE_BLOCKS);
  const runs: Run[] = [];
  let end = 0;
  for (const { from, size } of lone.sort((a, b) => a.from - b.from)) {
    runs.push({ size: from - end, isShuffled: false }, { size, isShuffled });
    end = from + size;
  }
  return [...runs, { size: rows.length - end, isShuffled: false }];
}
