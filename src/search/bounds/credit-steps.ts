// The scoring steps for categories, quantities, places, text and vectors. `unit` is the levels of a perfect score.
import type { Axis } from '../../comparators/comparator.js';
import { MISSING_CODE } from '../../comparators/encoded.js';
import { sizeOf } from './item-index.js';
import { LAYOUT } from './kernel.js';
import { bitsOfFloat } from './postings.js';
import { type CreditStep, fineness, roundUp, spreadByte, spreadHalfWord } from './program.js';
import type { TermOf } from './terms.js';
import { DENSE_UNIT, type TileFormat } from './tile-format.js';

/** One of the terms or axes that a step loops over: a plane, and what the owner compares with it. */
interface Probe {
  plane: number;
  /** Spread over a word, or undefined where the owner has no value. */
  wordOf(owner: number): number | undefined;
  credit: number;
  /** What it adds to the step's full credit. */
  fullCredit: number;
}

function probeStep(pass: number, probes: readonly Probe[], shift: number): CreditStep {
  return (program, owner, zoom) => {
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
    else program.endCredit(step, fullCredit, shift - zoom);
  };
}

/** Past 255 values, codes share a byte, which only raises a bound. */
export function equalStep(terms: readonly TermOf<'equal'>[], unit: number, format: TileFormat): CreditStep {
  const { shift, fineUnit } = fineness(terms, unit);
  const probes = terms.map(({ bound: { mine, theirs }, share }): Probe => ({
    plane: format.addBytePlane((row) => (theirs.codes[row] === MISSING_CODE ? 255 : theirs.codes[row] % 255)),
    wordOf: (owner) => (mine.codes[owner] === MISSING_CODE ? undefined : spreadByte(mine.codes[owner] % 255)),
    credit: roundUp(share * fineUnit),
    fullCredit: share * fineUnit,
  }));
  return probeStep(LAYOUT.STEP_EQUAL, probes, shift);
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
  const { shift, fineUnit } = fineness(terms, unit);
  const probes = terms.map(({ bound, share }) => axisProbe(bound.axes[0], share * fineUnit, format));
  return probeStep(LAYOUT.STEP_NEAR, probes, shift);
}

export function nearAxesStep({ bound, share }: TermOf<'near'>, unit: number, format: TileFormat): CreditStep {
  const { shift, fineUnit } = fineness([{ share }], unit);
  const probes = bound.axes.map((axis, index) => ({
    ...axisProbe(axis, share * fineUnit, format),
    fullCredit: index === 0 ? share * fineUnit : 0,
  }));
  return probeStep(LAYOUT.STEP_NEAR_AXES, probes, shift);
}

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
