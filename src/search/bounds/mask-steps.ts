import { MISSING_CODE } from '../../comparators/encoded.js';
import type { Mask } from '../../rules/mask.js';
import { addSizesPlane, asSets, ItemIndex, sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import { MOST_TALLY_ITEMS } from './item-steps.js';
import { type Program, spreadByte } from './program.js';
import { Ranks } from './ranks.js';
import type { TileFormat } from './tile-format.js';

/** Writes an owner's step, if it needs one. Returns false if no partner at all can pass. */
export type MaskStep = (program: Program, owner: number) => boolean;

/** The word of a partner with no value. */
const NO_WORD = 0xffff;

export function maskStep(mask: Mask, format: TileFormat): MaskStep {
  switch (mask.kind) {
    case 'same':
      return sameStep(mask, format);
    case 'different':
      return differentStep(mask, format);
    case 'within':
      return withinStep(mask, format);
    case 'node':
      return nodeStep(mask, format);
    case 'any':
      return anyStep(mask, format);
    default:
      return itemsStep(mask, format);
  }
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
  const first = mask.value(format.partners[0]);
  // As where one side has no column for a wish.
  const isConstant = format.partners.every((row) => mask.value(row) === first);
  const write = rangeWriter(format, (row) => (Number.isNaN(mask.value(row)) ? NO_WORD : ranks.of(mask.value(row))));
  return (program, owner) => {
    const [low, high] = [mask.low(owner), mask.high(owner)];
    if (low === -Infinity && high === Infinity) return true;
    if (isConstant) return low <= first && first <= high;
    return low <= high && write(program, ranks.of(low), ranks.of(high) - ranks.of(low));
  };
}

function nodeStep(mask: Extract<Mask, { kind: 'node' }>, format: TileFormat): MaskStep {
  if (mask.of === 'owner') return (_, owner) => mask.passes(owner);
  const passing = format.partners.filter((row) => mask.passes(row)).length;
  if (passing === 0 || passing === format.partners.length) return () => passing > 0;
  const write = rangeWriter(format, (row) => Number(mask.passes(row)));
  return (program) => write(program, 1, 0);
}

type ItemsMask = Extract<Mask, { kind: 'shares' | 'covers' }>;

/** How many items must be shared: the partner's own number of them, held within these two. */
function enoughShared(mask: ItemsMask, ownSize: number): [least: number, most: number] {
  if (mask.kind === 'covers') return mask.wisher === 'owner' ? [Math.min(255, ownSize), 0] : [0, 255];
  if (mask.emptyAccepts === 'partner') return [0, 1];
  return [mask.emptyAccepts === 'owner' && ownSize === 0 ? 0 : 1, 0];
}

function itemsStep(mask: ItemsMask, format: TileFormat): MaskStep {
  const [mine, theirs, isNegated] = [asSets(mask.mine), asSets(mask.theirs), mask.isNegated === true];
  // An item that is taken for another would stop an eligible pair.
  if (isNegated && theirs.hashes.length > MOST_TALLY_ITEMS) return () => true;
  const index = new ItemIndex(format, theirs);
  const sizes = addSizesPlane(format, theirs);
  return (program, owner) => {
    const [least, most] = enoughShared(mask, sizeOf(mine, owner));
    if (sizeOf(mine, owner) === 0 && most === 0) return (least === 0) !== isNegated;
    for (const word of [LAYOUT.STEP_SHARES, sizes, spreadByte(least), spreadByte(most), -Number(isNegated)])
      program.push(word);
    index.write(program, mine, owner);
    return true;
  };
}

/** As kernel/any.ts reads it. A branch that the owner alone decides needs no step. */
function anyStep(mask: Extract<Mask, { kind: 'any' }>, format: TileFormat): MaskStep {
  const scratch = format.kernel.allocate(2 * LAYOUT.MAX_ROWS);
  const branches = mask.branches.map((masks) => masks.map((each) => maskStep(each, format)));
  return (program, owner) => {
    const start = program.length;
    for (const word of [LAYOUT.STEP_ANY, scratch, 0]) program.push(word);
    let written = 0;
    for (const steps of branches) {
      const branch = program.length;
      program.push(0);
      if (!steps.every((step) => step(program, owner))) program.length = branch;
      else if (program.length === branch + 1) {
        program.length = start;
        return true;
      } else {
        program.words[branch] = 4 * (program.length - branch);
        written++;
      }
    }
    program.words[start + 2] = 4 * (program.length - start);
    return written > 0;
  };
}
