// Short heads are quick to multiply, but leave more pairs to refine. A sample of pairs shows which length costs the least.
import { isMissing, type Points } from '../../comparators/encoded.js';
import { mix } from '../../core/hash.js';
import type { Steps } from '../../core/long-work/steps.js';
import type { SideView } from '../../snapshot/side-view.js';
import type { TermOf } from '../bounds/terms.js';
import { inIdOrder } from '../sort-rows.js';
import { type Axes, centred, meanOf, principalAxes, spreadOf } from './axes.js';
import { hasRelaxedSimd } from './relaxed-kernel.js';
import { type Basis, shapeOf } from './sketch.js';
import { tryHeads } from './trial.js';
import { axesNs, headNs, refineNs, scoreNs, sketchNs } from './vector-cost.js';

const AXIS_COUNTS = [16, 32, 48, 64, 96, 128, 192, 256];
const [MEAN_ROWS, AXES_ROWS] = [256, 4096];
const [TRIAL_OWNERS, TRIAL_PARTNERS] = [48, 2048];
/** The share of a search's time that may go on choosing. */
const MOST_EFFORT = 0.1;
/** Vectors that spread along this share of all directions have no axes worth finding. */
const EVEN_SPREAD = 0.75;
/** Narrower vectors lie too close together for bytes to tell their neighbours apart. */
const LEAST_BYTES_WIDTH = 96;

export interface Demand {
  /** Those whose lists are wanted, or a fair sample of them. */
  readonly owners: Int32Array;
  readonly ownerCount: number;
  readonly depth: number;
}

export interface Choice {
  readonly basis: Basis;
  /** The share of all pairs whose whole vectors are multiplied. */
  readonly refinedShare: number;
}

export function* chooseBasis(view: SideView, term: TermOf<'dense'>, demand: Demand): Steps<Choice> {
  const { mine, theirs } = term.bound;
  const { width } = theirs;
  const [partnerCount, mayUseBytes] = [view.livePartners.length, hasRelaxedSimd()];
  const partners = sampleOf(theirs, view.livePartners, view.partnerHashes, AXES_ROWS + TRIAL_PARTNERS);
  const mean = meanOf(theirs, partners.subarray(0, MEAN_ROWS));
  // A scan's cut rises as it goes, so it collects more rows than it keeps in the end.
  const collectedShare = Math.min(1, (4 * demand.depth + 24) / Math.max(1, partnerCount));
  const plain = { mean, isBytes: mayUseBytes && width >= LEAST_BYTES_WIDTH };

  const pairs = demand.ownerCount * partnerCount;
  const owners = sampleOf(mine, demand.owners, view.ownerHashes, TRIAL_OWNERS);
  const tried = partners.subarray(0, Math.min(TRIAL_PARTNERS, partners.length >> 1));
  const effortNs =
    MOST_EFFORT * pairs * headNs(shapeOf(width, undefined, plain.isBytes)) -
    owners.length * tried.length * scoreNs(width);
  if (effortNs < 0 || owners.length * tried.length === 0) return { basis: plain, refinedShare: 2 * collectedShare };

  // Axes fit the rows that they were found from too well, so other rows try them.
  const others = partners.subarray(tried.length);
  const isEven = (yield* spreadOf(yield* centred(theirs, others.subarray(0, MEAN_ROWS), mean))) > EVEN_SPREAD * width;
  const counts = AXIS_COUNTS.filter(
    (count) =>
      !isEven && 2 * count <= width && 4 * count <= others.length && axesNs(width, count, others.length) < effortNs,
  );
  const axes =
    counts.length > 0 ? yield* principalAxes(yield* centred(theirs, others, mean), width, counts.at(-1)!) : undefined;
  const outcomes = yield* tryHeads(view, term, { owners, partners: tried, mean, collectedShare }, axes, counts);

  const choices = outcomes.flatMap(({ axisCount, byBytes, byWords }) =>
    (mayUseBytes ? [true, false] : [false]).map((isBytes) => {
      const shape = shapeOf(width, axisCount, isBytes);
      const refinedShare = Math.max(collectedShare, isBytes ? byBytes : byWords);
      const ns = pairs * (headNs(shape) + refinedShare * refineNs(shape)) + partnerCount * sketchNs(width, axisCount);
      return { basis: { mean, isBytes, axes: axes && firstAxes(axes, axisCount) }, refinedShare, ns };
    }),
  );
  return choices.reduce((best, choice) => (choice.ns < best.ns ? choice : best));
}

function firstAxes(axes: Axes, count: number | undefined): Axes | undefined {
  return count ? { ...axes, rows: count, words: axes.words.subarray(0, count * axes.stride) } : undefined;
}

/** Up to `count` rows that have a vector, shuffled. They are the same nodes in any row order. */
function sampleOf(points: Points, rows: Int32Array, idHashes: Int32Array, count: number): Int32Array {
  const some: number[] = [];
  // Most vectors are there, so the first draw is nearly always enough.
  for (let share = (2 * count) / rows.length, last = 0; some.length < count && last < 1; last = share, share *= 4) {
    for (let i = 0; i < rows.length; i++) {
      const place = (mix(idHashes[2 * rows[i]]) >>> 0) / 2 ** 32;
      if (place >= last && place < share && !isMissing(points, rows[i])) some.push(rows[i]);
    }
  }
  return inIdOrder(Int32Array.from(some), idHashes).subarray(0, count);
}
