import type { SideView } from '../../snapshot/side-view.js';
import { SCORE_UNIT } from '../../tables/list-chunk.js';
import {
  type CreditStep,
  denseStep,
  equalStep,
  nearAxesStep,
  nearStep,
  overlapStep,
  sparseStep,
} from './credit-steps.js';
import { LAYOUT } from './kernel.js';
import { type MaskStep, maskStep } from './mask-steps.js';
import { type LevelScale, Program, roundUp } from './program.js';
import { masksOf, type Term, type TermOf, termsOf } from './terms.js';
import { TileFormat } from './tile-format.js';

/** A perfect score is at most this many levels, which leaves a byte room for the rounding of a short list's credit. */
const MOST_LEVELS = 240;
const TERMS_PER_STEP = 6;
/** With more values than this, a category's bytes would collide too often, and it is looked up as an item. */
const MANY_VALUES = 1024;
/** What a core's second cache can hold of one tile, beside the queries. */
const TILE_BYTES = 300_000;
const MOST_ZOOM = 16;

/** Turns a view's fields and rules into a tile format, and owners into programs that scan such tiles. */
export class QueryWriter {
  readonly format: TileFormat;
  /** The levels of a perfect score, without zoom. */
  readonly unit: number;
  private readonly masks: MaskStep[];
  private readonly credits: { step: CreditStep; shift: number }[];

  constructor(view: SideView, partners: Int32Array, tileRows?: number) {
    const terms = termsOf(view);
    const rows = Math.min(tileRows ?? tileRowsFor(terms), Math.max(1, partners.length));
    const wholeBlocks = Math.ceil(rows / LAYOUT.BLOCK_ROWS) * LAYOUT.BLOCK_ROWS;
    this.format = new TileFormat(wholeBlocks, partners, view.partnerHashes.length / 2);
    this.unit = unitFor(terms);
    this.masks = masksOf(view).map((mask) => maskStep(mask, this.format));
    this.credits = inSteps(terms).map((together) => {
      // A light step counts in finer units, so that its terms' rounding errors do not add up to whole levels.
      const shift = Math.min(30, Math.floor(Math.log2((1 + 1e-9) / sharesOf(together))));
      return { step: creditStep(together, this.unit * 2 ** shift, this.format), shift };
    });
  }

  /**
   * Appends the owner's steps. Returns what its levels mean, or undefined if the rules leave it no partner.
   * Each step of `zoom` halves the span of scores that levels tell apart, from the best possible score down.
   */
  write(program: Program, owner: number, zoom = 0): LevelScale | undefined {
    for (const mask of this.masks) if (!mask(program, owner)) return undefined;
    program.fullLevels = 0;
    for (const { step, shift } of this.credits) step(program, owner, shift - zoom);
    // In a flat group every row stays at 255, which stands for a perfect score.
    const fullLevels = this.credits.length === 0 ? this.unit * 2 ** zoom : program.fullLevels;
    return { gain: (this.unit * 2 ** zoom) / SCORE_UNIT, offset: 255 - fullLevels };
  }

  /** The highest zoom at which this score still has a level above 0. */
  zoomFor(owner: number, score: number): number {
    const scale = this.write(new Program(), owner, MOST_ZOOM);
    if (!scale) return 0;
    const shortfall = 255 - (scale.gain * score + scale.offset);
    return Math.max(0, MOST_ZOOM - Math.max(0, Math.ceil(Math.log2(Math.max(1, shortfall) / MOST_LEVELS))));
  }
}

function sharesOf(terms: readonly Term[]): number {
  return terms.reduce((sum, { share }) => sum + share, 0);
}

/** Categories have no rounding error at all where their credits come out whole. */
function unitFor(terms: readonly Term[]): number {
  const categories = terms.filter(({ bound }) => bound.kind === 'equal');
  const errorAt = (unit: number): number =>
    categories.reduce((sum, { share }) => sum + roundUp(share * unit) - share * unit, terms.length) / unit;
  let best = MOST_LEVELS;
  for (let unit = MOST_LEVELS; unit >= 200; unit--) if (errorAt(unit) < errorAt(best)) best = unit;
  return best;
}

function tileRowsFor(terms: readonly Term[]): number {
  let rowBytes = 8;
  for (const { bound } of terms) {
    if (bound.kind === 'near') rowBytes += 2 * bound.axes.length;
    else if (bound.kind === 'dense') rowBytes += 2 * bound.theirs.width;
    else if (bound.kind === 'overlap') rowBytes += Math.min(64, bound.theirs.hashes.length);
    else rowBytes++;
  }
  return Math.max(LAYOUT.BLOCK_ROWS, Math.min(LAYOUT.MAX_ROWS, 2 ** Math.floor(Math.log2(TILE_BYTES / rowBytes))));
}

/** What several terms of one step have in common, if this one can share a step. */
function stepKindOf({ bound }: Term): 'equal' | 'near' | undefined {
  if (bound.kind === 'equal' && bound.theirs.hashes.length <= MANY_VALUES) return 'equal';
  return bound.kind === 'near' && bound.axes.length === 1 ? 'near' : undefined;
}

/** Terms of one kind and of like weight share a step, which saves passes over the levels. */
function inSteps(terms: readonly Term[]): Term[][] {
  const steps: Term[][] = [];
  for (const term of terms.toSorted((a, b) => b.share - a.share)) {
    const kind = stepKindOf(term);
    const step = steps.find(
      (others) =>
        kind && stepKindOf(others[0]) === kind && others.length < TERMS_PER_STEP && others[0].share <= 6 * term.share,
    );
    if (step) step.push(term);
    else steps.push([term]);
  }
  return steps;
}

function creditStep(terms: readonly Term[], unit: number, format: TileFormat): CreditStep {
  const kind = stepKindOf(terms[0]);
  if (kind === 'equal') return equalStep(terms as TermOf<'equal'>[], unit, format);
  if (kind === 'near') return nearStep(terms as TermOf<'near'>[], unit, format);
  const [{ bound, share }] = terms;
  if (bound.kind === 'near') return nearAxesStep({ bound, share }, unit, format);
  if (bound.kind === 'sparse') return sparseStep({ bound, share }, unit, format);
  if (bound.kind === 'dense') return denseStep({ bound, share }, unit, format);
  return overlapStep({ bound, share }, unit, format);
}
