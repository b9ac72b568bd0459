// The scoring steps for quantities and places. `unit` is the levels of a perfect score.
import type { Axis } from '../../comparators/comparator.js';
import { LAYOUT } from './kernel.js';
import { type CreditStep, type Program, spreadHalfWord } from './program.js';
import type { TermOf } from './terms.js';
import type { TileFormat } from './tile-format.js';

/** Positions are clamped to where a double still has bits to spare. Like wrapping, that only brings them closer. */
const FARTHEST = 2 ** 40;
/** Rounding two positions can put them this much further apart. */
const ROUNDING = 1.001;
/** A distance in words: sums of these stay positive as signed words, and a short one is seldom met again by wrapping. */
const [LONGEST, SAFE_LONGEST] = [16_000, 256];
const SPREAD_WORDS = 40_000;
const SAMPLE_ROWS = 512;

/** The middle of the partners along an axis, and how far nearly all of them spread, in scales. */
function surveyOf(axis: Axis, partners: Int32Array): { middle: number; spread: number } {
  const stride = Math.ceil(partners.length / SAMPLE_ROWS);
  const sample = Float64Array.from({ length: Math.floor(partners.length / stride) || 0 }, (_, i) =>
    axis.theirs(partners[i * stride]),
  )
    .filter(Number.isFinite)
    .sort();
  const tail = Math.floor(sample.length / 50);
  return { middle: sample[sample.length >> 1] ?? 0, spread: sample[sample.length - 1 - tail] - sample[tail] || 0 };
}

/** Words are `2^shift` times finer than levels: as fine as they can be before the partners wrap around. */
function shiftFor(terms: readonly TermOf<'near'>[], unit: number, partners: Int32Array): number {
  const shifts = terms.map(({ bound, share }) => {
    const spread = Math.max(...bound.axes.map((axis) => surveyOf(axis, partners).spread));
    const longest = Math.max(SAFE_LONGEST, Math.min(LONGEST, SPREAD_WORDS / (spread + 1)));
    return Math.floor(Math.log2(longest / (share * unit)));
  });
  return Math.min(30, ...shifts);
}

function wholeWords(position: number, words: number): number {
  return Math.round(Math.max(-FARTHEST, Math.min(FARTHEST, position * words)));
}

/** Adds the axis as a plane with `words` to a scale, and gives each owner's position, or undefined if it has none. */
function addAxis(
  axis: Axis,
  words: number,
  format: TileFormat,
): { plane: number; positionOf(owner: number): number | undefined } {
  const wordAt = (position: number): number => wholeWords(position, words) & 0xffff;
  const nowhere = wordAt(surveyOf(axis, format.partners).middle) ^ 0x8000;
  return {
    plane: format.addWordPlane((row) => {
      const position = axis.theirs(row);
      return Number.isNaN(position) ? nowhere : wordAt(position);
    }),
    positionOf(owner) {
      const position = axis.mine(owner);
      return Number.isNaN(position) ? undefined : spreadHalfWord(wordAt(position));
    },
  };
}

/** Returns the levels that a word is worth. */
function beginNear(program: Program, pass: number, shift: number): number {
  program.push(pass);
  // Fifteen halvings leave nothing of the longest distance, and eight doublings fill a byte.
  program.push(Math.min(15, Math.max(0, shift)));
  program.push(Math.min(8, Math.max(0, -shift)));
  return 2 ** -shift;
}

/** One or two quantities. */
export function nearStep(terms: readonly TermOf<'near'>[], unit: number, format: TileFormat): CreditStep {
  const shift = shiftFor(terms, unit, format.partners);
  const [first, second] = terms.map(({ bound, share }) => {
    const words = share * unit * 2 ** shift;
    return { words, ...addAxis(bound.axes[0], words, format) };
  });
  const push = (program: Program, term: typeof first, position: number | undefined, wordLevels: number): void => {
    program.push(term.plane);
    program.push(position ?? 0);
    program.push(position === undefined ? 0 : spreadHalfWord(Math.floor(term.words + ROUNDING)));
    if (position !== undefined) program.fullLevels += (term.words + ROUNDING) * wordLevels;
  };
  return (program, owner, zoom) => {
    const [firstPosition, secondPosition] = [first.positionOf(owner), second?.positionOf(owner)];
    if (firstPosition === undefined && secondPosition === undefined) return;
    const wordLevels = beginNear(program, LAYOUT.STEP_NEAR, shift - zoom);
    push(program, first, firstPosition, wordLevels);
    push(program, second ?? first, secondPosition, wordLevels);
  };
}

/** A one-way preference, or a number that depends on the partner alone. */
export function atLeastStep(
  { bound: { axis }, share }: TermOf<'atLeast'>,
  unit: number,
  format: TileFormat,
): CreditStep {
  const shift = shiftFor([{ bound: { kind: 'near', axes: [axis] }, share }], unit, format.partners);
  const words = share * unit * 2 ** shift;
  const lowest = wholeWords(surveyOf(axis, format.partners).middle, words) - 0x8000;
  // Wrapping would turn a position that is far above into one below.
  const wordAt = (position: number): number => Math.max(0, Math.min(0xffff, wholeWords(position, words) - lowest));
  const plane = format.addWordPlane((row) => wordAt(axis.theirs(row)) || 0);
  return (program, owner, zoom) => {
    const position = axis.mine(owner);
    if (Number.isNaN(position)) return;
    program.fullLevels += (words + ROUNDING) * beginNear(program, LAYOUT.STEP_AT_LEAST, shift - zoom);
    program.push(plane);
    program.push(spreadHalfWord(wordAt(position)));
    program.push(spreadHalfWord(Math.floor(words + ROUNDING)));
  };
}

export function nearAxesStep(term: TermOf<'near'>, unit: number, format: TileFormat): CreditStep {
  const shift = shiftFor([term], unit, format.partners);
  const words = term.share * unit * 2 ** shift;
  const axes = term.bound.axes.map((axis) => addAxis(axis, words, format));
  return (program, owner, zoom) => {
    if (axes[0].positionOf(owner) === undefined) return;
    program.fullLevels += (words + ROUNDING) * beginNear(program, LAYOUT.STEP_NEAR_AXES, shift - zoom);
    program.push(spreadHalfWord(Math.floor(words + ROUNDING)));
    program.push(axes.length);
    for (const axis of axes) {
      program.push(axis.plane);
      program.push(axis.positionOf(owner)!);
    }
  };
}
