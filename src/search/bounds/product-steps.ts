// The scoring steps for text and vectors. `unit` is the levels of a perfect score.
import { sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import { bitsOfFloat } from './postings.js';
import { type CreditStep, fineness } from './program.js';
import type { TermOf } from './terms.js';
import { DENSE_UNIT, type TileFormat } from './tile-format.js';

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

export function denseStep({ bound, share }: TermOf<'dense'>, unit: number, format: TileFormat): CreditStep {
  const { shift, fineUnit } = fineness([{ share }], unit);
  const { width, coordinates } = bound.mine;
  const plane = format.addDensePlane(bound.theirs);
  // Each coordinate is rounded by at most half a step, and those of a unit vector sum to at most √width.
  const margin = Math.sqrt(width) / DENSE_UNIT + width / DENSE_UNIT ** 2 + 4 * FLOAT_ERROR;
  return (program, owner, zoom) => {
    if (Number.isNaN(coordinates[owner * width])) return;
    const wordAt = (axis: number): number =>
      axis < width ? Math.round(coordinates[owner * width + axis] * DENSE_UNIT) : 0;
    const step = program.beginCredit(LAYOUT.STEP_DENSE);
    program.push(bitsOfFloat((share * fineUnit) / DENSE_UNIT ** 2));
    program.push(bitsOfFloat(share * fineUnit * margin));
    program.push(plane);
    program.push(Math.ceil(width / 2));
    for (let axis = 0; axis < width; axis += 2) program.push((wordAt(axis) & 0xffff) | (wordAt(axis + 1) << 16));
    program.endCredit(step, share * fineUnit, shift - zoom);
  };
}
