// The scoring step for text. `unit` is the levels of a perfect score.
import { sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import { bitsOfFloat } from './postings.js';
import { type CreditStep, fineness } from './program.js';
import type { TermOf } from './terms.js';
import type { TileFormat } from './tile-format.js';

/** The most that one operation on a float can be off by, with room to spare. */
const FLOAT_ERROR = 2 ** -22;

export function sparseStep({ bound, share }: TermOf<'sparse'>, unit: number, format: TileFormat): CreditStep {
  const { shift, fineUnit } = fineness([{ share }], unit);
  const { mine } = bound;
  const postings = format.addPostings(bound.theirs);
  return (program, owner, zoom) => {
    const size = sizeOf(mine, owner);
    if (size === 0) return;
    const step = program.beginCredit(LAYOUT.STEP_SPARSE);
    program.push(bitsOfFloat(share * fineUnit * (1 + (size + 4) * FLOAT_ERROR)));
    program.push(bitsOfFloat(0));
    program.push(postings);
    program.push(size);
    for (let at = mine.spans[2 * owner]; at < mine.spans[2 * owner + 1]; at++) {
      program.push(mine.items[at]);
      program.push(bitsOfFloat(mine.weights[at]));
    }
    program.endCredit(step, share * fineUnit, shift - zoom);
  };
}
