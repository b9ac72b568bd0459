import type { Blanks } from '../../scoring/blanks.js';
import { LAYOUT } from './kernel.js';
import { type CreditStep, spreadByte } from './program.js';
import type { TileFormat } from './tile-format.js';

/** A field whose blanks have a similarity of their own. `levels` is what a similarity of 1 earns, without zoom. */
export function blanksStep(ifFilled: CreditStep, blanks: Blanks, levels: number, format: TileFormat): CreditStep {
  const plane = format.addBytePlane((row) => (blanks.isPartnerBlank(row) ? 255 : 0));
  const hasBlanks = format.partners.some(blanks.isPartnerBlank);
  return (program, owner, zoom) => {
    const isBlank = blanks.isOwnerBlank(owner);
    const chargesBlanks = hasBlanks && (isBlank ? blanks.ofBoth < blanks.ofOwner : blanks.ofPartner > 0);
    if (chargesBlanks) program.push(LAYOUT.STEP_SAVE_LEVELS);
    if (isBlank) program.fullLevels += blanks.ofOwner * levels * 2 ** zoom;
    else ifFilled(program, owner, zoom);
    if (!chargesBlanks) return;

    const shortfall = isBlank ? blanks.ofOwner - blanks.ofBoth : 1 - blanks.ofPartner;
    program.push(LAYOUT.STEP_BLANKS);
    program.push(plane);
    program.push(spreadByte(Math.min(255, Math.floor(shortfall * levels * 2 ** zoom))));
  };
}
