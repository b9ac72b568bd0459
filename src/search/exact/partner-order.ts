import type { Mask } from '../../rules/rule-kind.js';
import type { SideView } from '../../snapshot/side-view.js';
import { asSets } from '../bounds/item-index.js';
import { Ranks } from '../bounds/ranks.js';
import { masksOf } from '../bounds/terms.js';
import { sortRows } from '../sort-rows.js';

const BINS = 16;
const KEY_LIMIT = 2 ** 30;

interface Digit {
  base: number;
  of(row: number): number;
}

function digitOf(mask: Mask, partners: Int32Array): Digit {
  if (mask.kind === 'within') {
    const ranks = new Ranks(partners, (row) => mask.value(row));
    return { base: BINS, of: (row) => Math.floor((BINS * ranks.of(mask.value(row))) / (ranks.highest + 1)) };
  }
  const { spans, items, hashes } = asSets(mask.theirs);
  const base = 1 + (mask.kind === 'same' ? hashes.length : Math.min(hashes.length, 4 * BINS));
  return { base, of: (row) => (spans[2 * row] === spans[2 * row + 1] ? 0 : (1 + items[spans[2 * row]]) % base) };
}

/** Partners that the rules treat alike stand together, so that a mask drops them by the tile. Lists do not depend on it. */
export function inRuleOrder(view: SideView, partners: Int32Array): Int32Array {
  const keys = new Int32Array(partners.length);
  let span = 1;
  for (const mask of masksOf(view)) {
    const digit = digitOf(mask, partners);
    if (span * digit.base > KEY_LIMIT) break;
    span *= digit.base;
    for (let i = 0; i < partners.length; i++) keys[i] = keys[i] * digit.base + digit.of(partners[i]);
  }
  return span === 1 ? partners : sortRows(partners, keys);
}
