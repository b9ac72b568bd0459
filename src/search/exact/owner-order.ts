import type { SideView } from '../../snapshot/side-view.js';
import { masksOf, termsOf } from '../bounds/terms.js';

const [DIGITS, DIGIT_BITS] = [3, 10];

/**
 * Gives owners keys, by which alike ones come together: they scan the same planes and score the same partners, which then
 * stay in the cache. Lists do not depend on it.
 */
export function likenessOf(view: SideView): (owner: number) => number {
  const bounds = termsOf(view)
    .sort((a, b) => b.share - a.share)
    .map(({ bound }) => bound);
  const categories = [
    ...masksOf(view).flatMap((mask) => (mask.kind === 'same' ? mask.mine : [])),
    ...bounds.flatMap((bound) => (bound.kind === 'equal' ? bound.mine : [])),
  ];
  const digits = [
    ...categories.map(
      ({ codes }) =>
        (owner: number) =>
          codes[owner],
    ),
    ...bounds.flatMap((bound) => (bound.kind === 'near' ? bound.axes[0].mine : [])),
  ].slice(0, DIGITS);
  return (owner) => digits.reduce((key, of) => (key << DIGIT_BITS) | (of(owner) & ((1 << DIGIT_BITS) - 1)), 0);
}
