import { MISSING_CODE } from '../../comparators/encoded.js';
import { LAYOUT } from './kernel.js';
import { type CreditStep, fineness, roundUp, spreadByte } from './program.js';
import type { TermOf } from './terms.js';
import type { TileFormat } from './tile-format.js';

const NO_BYTE = 255;

/** Categories, compared as bytes. Past 255 values, codes share a byte, which only raises a bound. */
export function equalStep(terms: readonly TermOf<'equal'>[], unit: number, format: TileFormat): CreditStep {
  const { shift, fineUnit } = fineness(terms, unit);
  const planes = terms.map(({ bound: { mine, theirs }, share }) => ({
    plane: format.addBytePlane((row) => (theirs.codes[row] === MISSING_CODE ? NO_BYTE : theirs.codes[row] % NO_BYTE)),
    codes: mine.codes,
    credit: share * fineUnit,
  }));
  return (program, owner, zoom) => {
    const filled = planes.filter(({ codes }) => codes[owner] !== MISSING_CODE);
    if (filled.length === 0) return;
    const step = program.beginCredit(LAYOUT.STEP_EQUAL);
    program.push(filled.length);
    let fullCredit = 0;
    for (const { plane, codes, credit } of filled) {
      program.push(plane);
      program.push(spreadByte(codes[owner] % NO_BYTE));
      program.push(spreadByte(roundUp(credit)));
      fullCredit += credit;
    }
    program.endCredit(step, fullCredit, shift - zoom);
  };
}
