import { MISSING_CODE } from '../../comparators/encoded.js';
import type { Mask } from '../../rules/rule-kind.js';
import { addSizesPlane, asSets, ItemIndex, sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import type { Program } from './program.js';
import { Ranks } from './ranks.js';
import type { TileFormat } from './tile-format.js';

/** Writes an owner's step, if it needs one. Returns false if no partner at all can pass. */
export type MaskStep = (program: Program, owner: number) => boolean;

/** The word of a partner with no value. */
const NO_WORD = 0xffff;

export function maskStep(mask: Mask, format: TileFormat): MaskStep {
  if (mask.kind === 'within') return withinStep(mask, format);
  if (mask.kind === 'shares') return sharesStep(mask, format);
  return mask.kind === 'same' ? sameStep(mask, format) : differentStep(mask, format);
}

function rangeWriter(
  format: TileFormat,
  wordOf: (row: number) => number,
): (program: Program, low: number, span: number) => true {
  const { offset, extremes } = format.addRangedPlane(wordOf);
  return (program, low, span) => {
    program.push(LAYOUT.STEP_RANGE);
    program.push(offset);
    program.push(extremes);
    program.push(low);
    program.push(span);
    return true;
  };
}

type EqualityMask = Extract<Mask, { kind: 'same' | 'different' }>;

/** Codes that share a word only let more pairs by. */
function sameStep({ mine, theirs }: EqualityMask, format: TileFormat): MaskStep {
  const write = rangeWriter(format, (row) =>
    theirs.codes[row] === MISSING_CODE ? NO_WORD : theirs.codes[row] % NO_WORD,
  );
  return (program, owner) => mine.codes[owner] !== MISSING_CODE && write(program, mine.codes[owner] % NO_WORD, 0);
}

/** Here a shared word would stop eligible pairs, so codes too large for one are left to the scorer. */
function differentStep({ mine, theirs }: EqualityMask, format: TileFormat): MaskStep {
  const wordOf = (code: number): number => (code === MISSING_CODE ? NO_WORD : Math.min(code, NO_WORD));
  const write = rangeWriter(format, (row) => wordOf(theirs.codes[row]));
  return (program, owner) =>
    wordOf(mine.codes[owner]) === NO_WORD || write(program, mine.codes[owner] + 1, NO_WORD - 1);
}

function withinStep(mask: Extract<Mask, { kind: 'within' }>, format: TileFormat): MaskStep {
  const ranks = new Ranks(format.partners, (row) => mask.value(row));
  const write = rangeWriter(format, (row) => (Number.isNaN(mask.value(row)) ? NO_WORD : ranks.of(mask.value(row))));
  return (program, owner) => {
    const [low, high] = [mask.low(owner), mask.high(owner)];
    if (low === -Infinity && high === Infinity) return true;
    return low <= high && write(program, ranks.of(low), ranks.of(high) - ranks.of(low));
  };
}

function sharesStep(mask: Extract<Mask, { kind: 'shares' }>, format: TileFormat): MaskStep {
  const mine = asSets(mask.mine);
  const theirs = asSets(mask.theirs);
  const index = new ItemIndex(format, theirs);
  const sizes = addSizesPlane(format, theirs);
  return (program, owner) => {
    if (sizeOf(mine, owner) === 0 && mask.emptyAccepts !== 'partner') return mask.emptyAccepts === 'owner';
    program.push(LAYOUT.STEP_SHARES);
    program.push(sizes);
    program.push(mask.emptyAccepts === 'partner' ? -1 : 0);
    index.write(program, mine, owner);
    return true;
  };
}
