// Turns bounds into the kernel's scoring steps. `unit` is the credit, in a step's own units, of a perfect score.
import type { Axis } from '../../comparators/comparator.js';
import { MISSING_CODE } from '../../comparators/encoded.js';
import { asSets, ItemIndex, sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import { bitsOfFloat, type ItemSets } from './postings.js';
import { type Program, roundUp, spreadByte, spreadHalfWord } from './program.js';
import type { TermOf } from './terms.js';
import { DENSE_UNIT, type TileFormat } from './tile-format.js';

/** Writes an owner's step, unless it has no value for it. `2^shift` of the step's units make a level. */
export type CreditStep = (program: Program, owner: number, shift: number) => void;

/** One of the terms or axes that a step loops over: a plane, and what the owner compares with it. */
interface Probe {
  plane: number;
  /** Spread over a word, or undefined where the owner has no value. */
  wordOf(owner: number): number | undefined;
  credit: number;
  /** What it adds to the step's full credit. */
  fullCredit: number;
}

function probeStep(pass: number, probes: readonly Probe[]): CreditStep {
  return (program, owner, shift) => {
    const step = program.beginCredit(pass);
    program.push(0);
    let [count, fullCredit] = [0, 0];
    for (const probe of probes) {
      const word = probe.wordOf(owner);
      if (word === undefined) continue;
      program.push(probe.plane);
      program.push(word);
      program.push(spreadByte(probe.credit));
      fullCredit += probe.fullCredit;
      count++;
    }
    program.words[step + 4] = count;
    if (count === 0) program.length = step;
    else program.endCredit(step, fullCredit, shift);
  };
}

/** Past 255 values, codes share a byte, which only raises a bound. */
export function equalStep(terms: readonly TermOf<'equal'>[], unit: number, format: TileFormat): CreditStep {
  const probes = terms.map(({ bound: { mine, theirs }, share }): Probe => ({
    plane: format.addBytePlane((row) => (theirs.codes[row] === MISSING_CODE ? 255 : theirs.codes[row] % 255)),
    wordOf: (owner) => (mine.codes[owner] === MISSING_CODE ? undefined : spreadByte(mine.codes[owner] % 255)),
    credit: roundUp(share * unit),
    fullCredit: share * unit,
  }));
  return probeStep(LAYOUT.STEP_EQUAL, probes);
}

/** Positions are clamped to where a double still has bits to spare. That too only brings them closer. */
const FARTHEST = 2 ** 40;

function axisProbe(axis: Axis, credit: number, format: TileFormat): Probe {
  const wordAt = (position: number): number =>
    Math.round(Math.max(-FARTHEST, Math.min(FARTHEST, position * credit))) & 0xffff;
  const known = format.partners.find((row) => !Number.isNaN(axis.theirs(row)));
  const farFromKnown = known === undefined ? 0 : wordAt(axis.theirs(known)) ^ 0x7000;
  return {
    plane: format.addWordPlane((row) => (Number.isNaN(axis.theirs(row)) ? farFromKnown : wordAt(axis.theirs(row)))),
    wordOf: (owner) => (Number.isNaN(axis.mine(owner)) ? undefined : spreadHalfWord(wordAt(axis.mine(owner)))),
    // Rounding two positions can put them up to one unit further apart.
    credit: Math.ceil(credit + 1.001),
    fullCredit: credit,
  };
}

export function nearStep(terms: readonly TermOf<'near'>[], unit: number, format: TileFormat): CreditStep {
  const probes = terms.map(({ bound, share }) => axisProbe(bound.axes[0], share * unit, format));
  return probeStep(LAYOUT.STEP_NEAR, probes);
}

export function nearAxesStep({ bound, share }: TermOf<'near'>, unit: number, format: TileFormat): CreditStep {
  const probes = bound.axes.map((axis, index) => ({
    ...axisProbe(axis, share * unit, format),
    fullCredit: index === 0 ? share * unit : 0,
  }));
  return probeStep(LAYOUT.STEP_NEAR_AXES, probes);
}

/** The table of a short overlap step has 16 entries. */
const SHORT_LIST = 15;

export function overlapStep(
  { bound, share }: TermOf<'overlap' | 'equal'>,
  unit: number,
  format: TileFormat,
): CreditStep {
  const [mine, theirs] = [asSets(bound.mine), asSets(bound.theirs)];
  const over = bound.kind === 'overlap' ? bound.over : 'mine';
  const credit = share * unit;
  const index = new ItemIndex(format, theirs);
  const longLists = format.partners.reduce((count, row) => count + Number(sizeOf(theirs, row) > SHORT_LIST), 0);
  const tableIsTight = over === 'mine' || longLists <= format.partners.length / 20;

  const tables = Array.from({ length: SHORT_LIST + 1 }, (_, size) => {
    const divisor = (entry: number): number => (over === 'union' ? size + entry : over === 'mine' ? size : entry);
    const entries = Uint8Array.from({ length: 16 }, (_, entry) => roundUp(credit / Math.max(1, divisor(entry))));
    return [...new Int32Array(entries.buffer), over === 'union' ? -1 : 0, spreadByte(size)];
  });
  const longOptions = (size: number): number[] => [
    bitsOfFloat(credit),
    bitsOfFloat(over === 'theirs' ? 0 : size),
    over === 'mine' ? 0 : -1,
    over === 'union' ? -1 : 0,
  ];

  return (program, owner, shift) => {
    const size = sizeOf(mine, owner);
    if (size === 0) return;
    const isShort = tableIsTight && size <= SHORT_LIST;
    const step = program.beginCredit(isShort ? LAYOUT.STEP_SHORT_OVERLAP : LAYOUT.STEP_LONG_OVERLAP);
    for (const word of isShort ? tables[size] : longOptions(size)) program.push(word);
    index.write(program, mine, owner);
    program.endCredit(step, credit, shift);
  };
}

/** The most that one operation on a float can be off by, with room to spare. */
const FLOAT_ERROR = 2 ** -22;

export function sparseStep({ bound, share }: TermOf<'sparse'>, unit: number, format: TileFormat): CreditStep {
  const mine: ItemSets = bound.mine;
  const postings = format.addPostings(bound.theirs);
  return (program, owner, shift) => {
    const size = sizeOf(mine, owner);
    if (size === 0) return;
    const step = program.beginCredit(LAYOUT.STEP_SPARSE);
    program.push(bitsOfFloat(share * unit * (1 + (size + 4) * FLOAT_ERROR)));
    program.push(bitsOfFloat(0));
    program.push(postings);
    program.push(size);
    for (let at = mine.spans[2 * owner]; at < mine.spans[2 * owner + 1]; at++) {
      program.push(mine.items[at]);
      program.push(bitsOfFloat(mine.weights[at]));
    }
    program.endCredit(step, share * unit, shift);
  };
}

export function denseStep({ bound, share }: TermOf<'dense'>, unit: number, format: TileFormat): CreditStep {
  const { width, coordinates } = bound.mine;
  const plane = format.addDensePlane(bound.theirs);
  // Each coordinate is rounded by at most half a step, and those of a unit vector sum to at most √width.
  const margin = Math.sqrt(width) / DENSE_UNIT + width / DENSE_UNIT ** 2 + 4 * FLOAT_ERROR;
  return (program, owner, shift) => {
    if (Number.isNaN(coordinates[owner * width])) return;
    const wordAt = (axis: number): number =>
      axis < width ? Math.round(coordinates[owner * width + axis] * DENSE_UNIT) : 0;
    const step = program.beginCredit(LAYOUT.STEP_DENSE);
    program.push(bitsOfFloat((share * unit) / DENSE_UNIT ** 2));
    program.push(bitsOfFloat(share * unit * margin));
    program.push(plane);
    program.push(Math.ceil(width / 2));
    for (let axis = 0; axis < width; axis += 2) program.push((wordAt(axis) & 0xffff) | (wordAt(axis + 1) << 16));
    program.endCredit(step, share * unit, shift);
  };
}
