import { SCORE_UNIT } from '../../lists/chunk.js';
import { withRoom } from '../../snapshot/shared-array.js';
import { StepLinks } from '../vectors/step-links.js';
import { LAYOUT } from './kernel.js';

/** A byte in each quarter of a word, as the kernel spreads it over a vector. */
export function spreadByte(value: number): number {
  return Math.imul(value, 0x01010101);
}

export function spreadHalfWord(value: number): number {
  return Math.imul(value & 0xffff, 0x00010001);
}

/** What a query's levels mean: a row's level is never below `gain × score + offset`, for a score in millionths. */
export interface LevelScale {
  gain: number;
  offset: number;
  zoom: number;
}

/** A perfect score is at most this many levels, without zoom. That leaves a byte room for rounding. */
export const MOST_LEVELS = 250;
export const MOST_ZOOM = 16;

/** Covers the rounding of a score, and of the kernel's floats, in millionths. */
export const SCORE_MARGIN = 2;

/** Of the steps written so far. `unit` is the levels of a perfect score, without zoom. */
export function scaleOf({ fullLevels }: Program, unit: number, zoom: number): LevelScale {
  return { gain: (unit * 2 ** zoom) / SCORE_UNIT, offset: 255 - fullLevels, zoom };
}

/** The level that every row with this score, or a better one, reaches. */
export function levelOf({ gain, offset }: LevelScale, score: number): number {
  const level = Math.ceil(gain * (score - SCORE_MARGIN) + offset);
  return level < 0 ? 0 : level > 255 ? 255 : level;
}

/** The highest zoom at which this score still has a level above 0. */
export function zoomFor({ gain, offset, zoom }: LevelScale, score: number): number {
  const shortfall = Math.max(1e-9, 255 - (gain * score + offset));
  return Math.max(0, Math.min(MOST_ZOOM, zoom + Math.floor(Math.log2(MOST_LEVELS / shortfall))));
}

/** Words for the kernel, as they are being written. */
export class Program {
  words = new Int32Array(16);
  length = 0;
  /** The levels that a perfect partner would earn in the current query's steps so far. */
  fullLevels = 0;
  readonly links = new StepLinks(this);

  push(word: number): void {
    if (this.length === this.words.length) this.words = withRoom(this.words, this.length + 1);
    this.words[this.length++] = word;
  }

  pushAll(words: Int32Array): void {
    this.words = withRoom(this.words, this.length + words.length);
    this.words.set(words, this.length);
    this.length += words.length;
  }

  /** Starts a scoring step, as kernel/credit.ts reads it, and returns its place for `endCredit`. */
  beginCredit(pass: number): number {
    this.push(pass);
    for (let word = 0; word < 3; word++) this.push(0);
    return this.length - 4;
  }

  /** `fullCredit` is what a perfect partner earns, in units of which `2^shift` make a level. */
  endCredit(step: number, fullCredit: number, shift: number): void {
    // Doubling would magnify what rounding up adds, so there the shortfall is rounded down.
    const full = shift >= 0 ? roundUp(fullCredit / 2 ** shift) : Math.floor(fullCredit);
    this.words[step + 1] = Math.min(8, Math.max(0, shift));
    this.words[step + 2] = Math.min(8, Math.max(0, -shift));
    this.words[step + 3] = spreadByte(full);
    this.fullLevels += shift >= 0 ? full : fullCredit * 2 ** -shift;
  }

  endQuery(): void {
    this.push(LAYOUT.STEP_END);
  }
}

/** Forgives the float noise in a credit that is meant to be whole. `SCORE_MARGIN` covers it. */
export function roundUp(credit: number): number {
  return Math.ceil(credit * (1 - 1e-12));
}

/** Writes an owner's scoring step, unless it has no value for it. With `zoom`, levels are `2^zoom` times finer. */
export type CreditStep = (program: Program, owner: number, zoom: number) => void;

/** A light step counts in units `2^shift` times finer than levels, so that its terms' rounding errors do not add up. */
export function fineness(terms: readonly { share: number }[], unit: number): { shift: number; fineUnit: number } {
  const shift = Math.min(30, Math.floor(Math.log2((1 + 1e-9) / terms.reduce((sum, { share }) => sum + share, 0))));
  return { shift, fineUnit: unit * 2 ** shift };
}
