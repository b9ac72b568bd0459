// The scoring steps that count shared items. `unit` is the levels of a perfect score.
import { type Codes, MISSING_CODE } from '../../comparators/encoded.js';
import { addSizesPlane, asSets, ItemIndex, sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import { bitsOfFloat, type ItemSets } from './postings.js';
import { type CreditStep, fineness, spreadHalfWord } from './program.js';
import type { TermOf } from './terms.js';
import { TABLE_BYTES, TABLES, type TileFormat } from './tile-format.js';

/** Half a byte counts to 15. */
export const MOST_TALLIED = 15;
/** A posting tells this many items apart. A false one could overflow a tally. */
export const MOST_TALLY_ITEMS = 2 ** 32 / LAYOUT.MAX_ROWS;

interface Tally {
  mine: ItemSets;
  index: ItemIndex;
  choices: number;
  tables: number;
  /** What a perfect partner earns. */
  levels(size: number): number;
  /** The most that a partner with at least `theirSize` items can earn of that. */
  similarity(shared: number, size: number, theirSize: number): number;
}

function tallyStep({ mine, index, choices, tables, ...formula }: Tally, { kernel }: TileFormat): CreditStep {
  const addresses = new Map<number, number>();
  const writeTables = (size: number, levels: number): number => {
    const address = kernel.allocate(tables * TABLE_BYTES);
    for (let theirSize = 0; theirSize < tables; theirSize++) {
      for (let shared = 0; shared <= size; shared++) {
        const shortfall = Math.floor(
          levels * (1 + 1e-12 - formula.similarity(shared, size, Math.max(1, shared, theirSize))),
        );
        kernel.bytes[address + theirSize * TABLE_BYTES + shared] = Math.min(255, shortfall);
      }
    }
    return address;
  };
  return (program, owner, zoom) => {
    const size = sizeOf(mine, owner);
    if (size === 0) return;
    const levels = formula.levels(size) * (1 << zoom);
    const key = zoom * (MOST_TALLIED + 1) + size;
    if (!addresses.has(key)) addresses.set(key, writeTables(size, levels));
    program.push(LAYOUT.STEP_TALLY);
    program.push(addresses.get(key)!);
    program.push(choices);
    index.write(program, mine, owner);
    program.fullLevels += levels;
  };
}

/** Several categories as one list, with an item for each that is filled. */
function together(columns: readonly Codes[]): ItemSets {
  const rows = columns[0].codes.length;
  const [spans, items] = [new Int32Array(2 * rows), new Int32Array(rows * columns.length)];
  for (let row = 0; row < rows; row++) spans[2 * row] = spans[2 * row + 1] = row * columns.length;
  let firstItem = 0;
  for (const { codes, hashes } of columns) {
    for (let row = 0; row < rows; row++)
      if (codes[row] !== MISSING_CODE) items[spans[2 * row + 1]++] = firstItem + codes[row];
    firstItem += hashes.length;
  }
  return { spans, items, weights: new Float64Array(0), hashes: new Int32Array(firstItem) };
}

/** Categories of one weight: only the number that agree matters. */
export function agreementsStep(terms: readonly TermOf<'equal'>[], unit: number, format: TileFormat): CreditStep {
  const theirs = together(terms.map(({ bound }) => bound.theirs));
  const isMirrored = terms.every(({ bound }) => bound.mine === bound.theirs);
  const tally: Tally = {
    mine: isMirrored ? theirs : together(terms.map(({ bound }) => bound.mine)),
    index: new ItemIndex(format, theirs),
    choices: format.addFirstChoices(),
    tables: 1,
    levels: (size) => size * terms[0].share * unit,
    similarity: (shared, size) => shared / size,
  };
  return tallyStep(tally, format);
}

/**
 * The words of kernel/quotient.ts from "full credit" on, for an owner with `size` items. Undefined where the levels are so
 * many that a count times its factor would not fit in a byte.
 */
function quotientWords(levels: number, size: number, isUnion: boolean): number[] | undefined {
  const full = 256 * levels;
  const factor = Math.ceil(full / 255 / (isUnion ? size : 1));
  if (factor * size > 255) return undefined;
  const reciprocals = Uint8Array.from({ length: TABLE_BYTES }, (_, rest) =>
    Math.min(255, Math.ceil(full / factor / (isUnion ? size + rest : Math.max(1, rest)))),
  );
  return [spreadHalfWord(Math.floor(full)), spreadHalfWord(factor), ...new Int32Array(reciprocals.buffer)];
}

/** Like a tally, for the lists that have no part in the order of a tile. Returns whether it could write the step. */
function quotientStep(
  { mine, index }: Pick<Tally, 'mine' | 'index'>,
  sizes: number,
  levels: number,
  isUnion: boolean,
): (...given: Parameters<CreditStep>) => boolean {
  const known = new Map<number, number[] | undefined>();
  return (program, owner, zoom) => {
    const size = sizeOf(mine, owner);
    const key = zoom * (MOST_TALLIED + 1) + size;
    if (!known.has(key)) known.set(key, quotientWords(levels * 2 ** zoom, size, isUnion));
    const words = known.get(key);
    if (!words) return false;
    program.push(LAYOUT.STEP_QUOTIENT);
    program.push(sizes);
    program.push(isUnion ? -1 : 0);
    for (const word of words) program.push(word);
    index.write(program, mine, owner);
    program.fullLevels += levels * 2 ** zoom;
    return true;
  };
}

/** A list, or a category as a list of one. */
export function overlapStep(
  { bound, share }: TermOf<'overlap' | 'equal'>,
  unit: number,
  format: TileFormat,
): CreditStep {
  const [mine, theirs] = [asSets(bound.mine), asSets(bound.theirs)];
  const over = bound.kind === 'overlap' ? bound.over : 'mine';
  const index = new ItemIndex(format, theirs);
  const sizes = addSizesPlane(format, theirs);

  const choices =
    over === 'mine' ? format.addFirstChoices() : format.addChoicesBySize(sizes, (row) => sizeOf(theirs, row));
  const similarity: Tally['similarity'] = (shared, size, theirSize) =>
    shared / (over === 'union' ? size + theirSize - shared : over === 'mine' ? size : theirSize);
  const quickStep =
    choices === undefined
      ? undefined
      : tallyStep({ mine, index, choices, tables: TABLES, levels: () => share * unit, similarity }, format);
  const writesQuotient = quotientStep({ mine, index }, sizes, share * unit, over === 'union');

  const { shift, fineUnit } = fineness([{ share }], unit);
  return (program, owner, zoom) => {
    const size = sizeOf(mine, owner);
    if (size === 0) return;
    if (size <= MOST_TALLIED && theirs.hashes.length <= MOST_TALLY_ITEMS) {
      if (quickStep) return quickStep(program, owner, zoom);
      if (writesQuotient(program, owner, zoom)) return;
    }
    const step = program.beginCredit(LAYOUT.STEP_OVERLAP);
    program.push(sizes);
    program.push(bitsOfFloat(share * fineUnit));
    program.push(bitsOfFloat(over === 'theirs' ? 1e-20 : size));
    program.push(over === 'mine' ? 0 : -1);
    program.push(over === 'union' ? -1 : 0);
    index.write(program, mine, owner);
    program.endCredit(step, share * fineUnit, shift - zoom);
  };
}
