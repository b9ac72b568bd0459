// Forgiving a code that only one number has is no equality: `+44 X` and `+33 X` both are `X`, and are not each other.
// So a phone number is a point and not a code.
import { cellText } from '../core/cell.js';
import { isRoundedCode } from '../values/lost-digits.js';
import { PHONE_ENDING, readPhone } from '../values/phone.js';
import type { AddSimilarities, Bound, Operands } from './comparator.js';
import type { Points, Reading } from './encoded.js';

export const PHONE_READING: Reading & { shape: 'point' } = {
  shape: 'point',
  width: 2,
  noun: 'phone number',
  read([cell]) {
    const phone = isRoundedCode(cellText(cell)) ? undefined : readPhone(cellText(cell));
    return phone && [phone.whole, phone.national];
  },
};

export function samePhones({ mine, theirs }: Operands<Points>): AddSimilarities {
  return (owner, partners, count, weight, sums) => {
    const [whole, national] = mine.coordinates.subarray(2 * owner, 2 * owner + 2);
    const { coordinates } = theirs;
    for (let i = 0; i < count; i++) {
      const other = coordinates[2 * partners[i]];
      if (other === whole || other === national || coordinates[2 * partners[i] + 1] === whole) sums[i] += weight;
    }
  };
}

/** Numbers that end unalike lie at least 1 apart. */
export function phoneBound({ mine, theirs }: Operands<Points>): Bound {
  const ending = (points: Points) => (row: number) => points.coordinates[2 * row] % 10 ** PHONE_ENDING;
  return { kind: 'near', axes: [{ mine: ending(mine), theirs: ending(theirs) }] };
}
