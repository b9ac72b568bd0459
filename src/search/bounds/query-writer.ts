import { atOnce } from '../../core/long-work/steps.js';
import type { SideView } from '../../snapshot/side-view.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import { sketchesIn, sketchesOfTerms, sketchedView } from '../vectors/sketched-view.js';
import { Kernel, LAYOUT } from './kernel.js';
import { type MaskStep, maskStep } from './mask-steps.js';
import { type CreditStep, type LevelScale, MOST_LEVELS, type Program, roundUp, scaleOf } from './program.js';
import { priceStep } from './price-step.js';
import { stepsFor } from './steps-for.js';
import { masksOf, type Term, termsOf } from './terms.js';
import { TileFormat } from './tile-format.js';

const LEAST_TILE_ROWS = 512;
/** What a core's second cache can hold of one tile, beside the queries. */
const TILE_BYTES = 500_000;
const SORTED_CATEGORIES = 3;
const [EXPECTED_PARTNER_BYTES, MOST_EXPECTED_BYTES] = [2048, 2 ** 29];

/** Turns a view's fields and rules into a tile format, and owners into programs that scan such tiles. */
export class QueryWriter {
  readonly format: TileFormat;
  /** The levels of a perfect score, without zoom. */
  readonly unit: number;
  private readonly masks: MaskStep[];
  private readonly credits: CreditStep[];
  private readonly isFlat: boolean;

  /** `passing` is for tiles that are laid out for a few queries each, where a quick layout counts more than a quick scan. */
  constructor(view: SideView, partners: Int32Array, passing?: { tileRows: number }) {
    const terms = termsOf(atOnce(sketchedView(view)));
    const rows = Math.min(passing?.tileRows ?? tileRowsFor(terms), LAYOUT.MAX_ROWS, Math.max(1, partners.length));
    const wholeBlocks = Math.ceil(rows / LAYOUT.BLOCK_ROWS) * LAYOUT.BLOCK_ROWS;
    const sketches = sketchesOfTerms(terms);
    // Vectors lie in the tiles that are kept, and in a batch of queries.
    const rowBytes = sketches.reduce((sum, some) => sum + 4 * (some.sketchWords + some.vectorWords + 4), 0);
    const vectorBytes = rowBytes * (partners.length + 2 * Math.min(partners.length, LAYOUT.MAX_ROWS));
    const kernel = new Kernel(Math.min(MOST_EXPECTED_BYTES, EXPECTED_PARTNER_BYTES * partners.length + vectorBytes), {
      isRelaxed: sketches.some(({ isBytes }) => isBytes),
    });
    this.format = new TileFormat(kernel, wholeBlocks, partners, view.partnerHashes.length / 2, passing !== undefined);
    this.unit = unitFor(terms, MOST_LEVELS / (1 + (view.prices?.highest ?? 0) / SCORE_UNIT));
    this.isFlat = terms.length === 0;
    this.masks = masksOf(view).map((mask) => maskStep(mask, this.format));
    this.credits = stepsFor(terms, this.unit, this.format, { tallyCategories: !passing });
    // Vectors must be last, to be refined.
    const pricePlace = sketches.length > 0 ? 0 : this.credits.length;
    if (view.prices) this.credits.splice(pricePlace, 0, priceStep(view.prices, this.unit, this.format));
    sortByCategories(terms, this.format);
  }

  /**
   * Appends the owner's steps. Returns what its levels mean, or undefined if the rules leave it no partner.
   * Each step of `zoom` halves the span of scores that levels tell apart, from the best possible score down.
   */
  write(program: Program, owner: number, zoom = 0): LevelScale | undefined {
    const scale = this.writeUnrefined(program, owner, zoom);
    program.links.refine();
    return scale;
  }

  /** All but the last step, which `program.links.refine` writes. */
  writeUnrefined(program: Program, owner: number, zoom = 0): LevelScale | undefined {
    for (const mask of this.masks) if (!mask(program, owner)) return undefined;
    // In a flat group every row stays at 255, which stands for a perfect score.
    program.fullLevels = this.isFlat ? this.unit * 2 ** zoom : 0;
    for (const step of this.credits) step(program, owner, zoom);
    return scaleOf(program, this.unit, zoom);
  }
}

/**
 * Alike rows reach a cut together, so pruning leaves fewer strips. A tile is too small to sort by more than a few
 * categories: the best are heavy, and have few values.
 */
function sortByCategories(terms: readonly Term[], format: TileFormat): void {
  const categories = terms
    .flatMap(({ bound, share }) => (bound.kind === 'equal' ? { share, ...bound.theirs } : []))
    .map(({ share, codes, hashes }) => ({ codes, base: hashes.length + 1, worth: share / Math.log(hashes.length + 2) }))
    .sort((a, b) => b.worth - a.worth);
  for (const { codes, base } of categories.slice(0, SORTED_CATEGORIES))
    format.thenSortBy(base, (row) => codes[row] + 1);
}

/** Categories have no rounding error at all where their credits come out whole. */
function unitFor(terms: readonly Term[], mostLevels: number): number {
  const categories = terms.filter(({ bound }) => bound.kind === 'equal');
  const errorAt = (unit: number): number =>
    categories.reduce((sum, { share }) => sum + roundUp(share * unit) - share * unit, terms.length) / unit;
  let best = Math.floor(mostLevels);
  for (let unit = best; unit >= 0.8 * mostLevels; unit--) if (errorAt(unit) < errorAt(best)) best = unit;
  return best;
}

/** Counts, of a field's item planes, only the few that most queries read. */
function tileRowsFor(terms: readonly Term[]): number {
  let rowBytes = 8;
  for (const { bound } of terms) {
    if (bound.kind === 'near') rowBytes += 2 * bound.axes.length;
    else if (bound.kind === 'dense') rowBytes += 4 * sketchesIn(bound.theirs).sketchWords + 16;
    else if (bound.kind === 'atLeast') rowBytes += 2;
    else if (bound.kind === 'sparse' || bound.kind === 'own') rowBytes++;
    else rowBytes += Math.min(bound.kind === 'equal' ? 32 : 64, bound.theirs.hashes.length) / 4;
  }
  return Math.max(LEAST_TILE_ROWS, Math.min(LAYOUT.MAX_ROWS, 2 ** Math.floor(Math.log2(TILE_BYTES / rowBytes))));
}
