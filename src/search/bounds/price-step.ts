import { partnerBound } from '../../comparators/comparator.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import type { Prices } from '../../snapshot/side-view.js';
import { LAYOUT } from './kernel.js';
import { type CreditStep, levelOf, scaleOf, spreadByte } from './program.js';
import { stepsFor } from './steps-for.js';
import type { TileFormat } from './tile-format.js';

/** Takes off the prices. Where it follows the fields, it masks the rows under the threshold first, since prices would hide them. */
export function priceStep({ of, highest, leastScore }: Prices, unit: number, format: TileFormat): CreditStep {
  const ones = format.addBytePlane(() => 1);
  const share = Math.max(1, highest) / SCORE_UNIT;
  const bound = partnerBound((row) => 1 - of[row] / Math.max(1, highest));
  const discount = stepsFor([{ bound, share }], unit, format, { tallyCategories: false });
  return (program, owner, zoom) => {
    const cut = levelOf(scaleOf(program, unit, zoom), leastScore);
    if (cut > 0) for (const word of [LAYOUT.STEP_FLOORS, ones, spreadByte(cut - 1)]) program.push(word);
    for (const step of discount) step(program, owner, zoom);
    // A price takes away, so a partner with none earns nothing by it.
    program.fullLevels -= share * unit * 2 ** zoom;
  };
}
