import type { AddSimilarities } from '../comparators/comparator.js';
import { type Codes, MISSING_CODE } from '../comparators/encoded.js';

export const MOST_AGREEMENTS = 3;

/** Equal codes earn `credit`, a whole number. */
export interface Agreement {
  mine: Codes;
  theirs: Codes;
  credit: number;
}

/** Adds the credits of up to three categories in one pass, which costs little more than a pass for one. */
export function addAgreements(agreements: readonly Agreement[]): AddSimilarities {
  const idle = { ...agreements[0], credit: 0 };
  const [first, second = idle, third = idle] = agreements;
  return (owner, partners, count, _weight, sums) => {
    const [codesA, codesB, codesC] = [first.theirs.codes, second.theirs.codes, third.theirs.codes];
    const [a, b, c] = [first.mine.codes[owner], second.mine.codes[owner], third.mine.codes[owner]];
    const creditA = a === MISSING_CODE ? 0 : first.credit;
    const creditB = b === MISSING_CODE ? 0 : second.credit;
    const creditC = c === MISSING_CODE ? 0 : third.credit;
    for (let i = 0; i < count; i++) {
      const row = partners[i];
      sums[i] += ifEqual(codesA[row], a, creditA) + ifEqual(codesB[row], b, creditB) + ifEqual(codesC[row], c, creditC);
    }
  };
}

/** Arithmetic, since a branch would be mispredicted half the time. */
function ifEqual(x: number, y: number, credit: number): number {
  return Math.imul(Math.clz32(x ^ y) >> 5, credit);
}
