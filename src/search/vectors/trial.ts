import type { Steps } from '../../core/long-work/steps.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import { scoreInSteps } from '../../scoring/brute-force.js';
import type { SideView } from '../../snapshot/side-view.js';
import { LAYOUT } from '../bounds/kernel.js';
import type { TermOf } from '../bounds/terms.js';
import { type Axes, centred, dot, vectorAt } from './axes.js';
import { type Matrix, productsOf } from './matrix.js';

/** The spread of a rounding error, where the largest coordinate becomes 63. */
const BYTE_ERROR = 1 / 63 / Math.sqrt(12);

export interface TrialSample {
  /** None has a missing vector. */
  owners: Int32Array;
  partners: Int32Array;
  mean: Float64Array;
  /** The share of its partners that an owner's scan collects. */
  collectedShare: number;
}

/** The shares of all pairs that heads of one length leave to refine. */
export interface Outcome {
  /** Undefined for heads that keep every coordinate. */
  axisCount: number | undefined;
  byBytes: number;
  byWords: number;
}

/** Of each row's head, as sketch.ts defines them. The error is about that of bytes. */
interface Sizes {
  lengths: Float64Array;
  rests: Float64Array;
  errors: Float64Array;
}

/** Tries heads of each length on a sample of pairs, under the whole model: its other fields and rules too. */
export function* tryHeads(
  view: SideView,
  term: TermOf<'dense'>,
  sample: TrialSample,
  axes: Axes | undefined,
  axisCounts: readonly number[],
): Steps<Outcome[]> {
  const { mine, theirs } = term.bound;
  const own = yield* centred(mine, sample.owners, sample.mean);
  const other = yield* centred(theirs, sample.partners, sample.mean);
  // Both are halved.
  const products = (yield* productsOf(own, other)).map((product) => 4 * product);
  const needed = yield* neededProducts(view, term, sample, products);
  const whole = [yield* wholeSizesOf(own), yield* wholeSizesOf(other)] as const;
  const outcomes = [
    { axisCount: undefined as number | undefined, ...(yield* passingShares(products, needed, ...whole)) },
  ];
  if (!axes) return outcomes;

  const [ownHeads, otherHeads] = [yield* headsOf(own, axes), yield* headsOf(other, axes)];
  const sums = new Float64Array(products.length);
  let summed = 0;
  for (const axisCount of axisCounts) {
    const cut = (heads: Float64Array[], from: number): Float64Array[] =>
      heads.map((head) => head.subarray(from, axisCount));
    const added = cut(otherHeads, summed);
    for (const [owner, head] of cut(ownHeads, summed).entries())
      yield added.forEach((part, partner) => (sums[owner * added.length + partner] += dot(head, part)));
    summed = axisCount;
    const sizes = [yield* sizesOf(cut(ownHeads, 0), whole[0]), yield* sizesOf(cut(otherHeads, 0), whole[1])] as const;
    outcomes.push({ axisCount, ...(yield* passingShares(sums, needed, ...sizes)) });
  }
  return outcomes;
}

/** For each pair, the product of the centred vectors that would get it collected. */
function* neededProducts(
  view: SideView,
  { bound, share }: TermOf<'dense'>,
  { owners, partners, mean, collectedShare }: TrialSample,
  products: Float64Array,
): Steps<Float64Array> {
  const biasOf = (vector: Float64Array): number => dot(vector, mean) - dot(mean, mean) / 2;
  const biases: number[] = [];
  for (const partner of partners) yield void biases.push(biasOf(vectorAt(bound.theirs, partner)));
  const places = new Map(Array.from(partners, (partner, place) => [partner, place]));
  const needed = new Float64Array(products.length);
  const scores = new Float64Array(partners.length);
  for (const [index, owner] of owners.entries()) {
    scores.fill(-Infinity);
    yield* scoreInSteps(view, owner, partners, (rows, some, count) => {
      for (let i = 0; i < count; i++) if (!view.symmetric || rows[i] !== owner) scores[places.get(rows[i])!] = some[i];
    });
    const cut = Math.max(view.leastScore, scores.toSorted().at(-Math.ceil(collectedShare * partners.length))!);
    const ownBias = biasOf(vectorAt(bound.mine, owner));
    for (let place = 0, at = index * partners.length; place < partners.length; place++, at++) {
      const bias = ownBias + biases[place];
      const cosine = Math.max(0, products[at] + bias) + (cut - scores[place]) / SCORE_UNIT / share;
      needed[at] = cosine > 1 ? Infinity : cosine > 0 ? cosine - bias : -Infinity;
    }
  }
  return needed;
}

function* headsOf(vectors: Matrix, axes: Axes): Steps<Float64Array[]> {
  const all = (yield* productsOf(vectors, axes)).map((product) => 2 * axes.shrink * product);
  return Array.from({ length: vectors.rows }, (_, row) => all.subarray(row * axes.rows, (row + 1) * axes.rows));
}

function* sizesOf(heads: readonly Float64Array[], whole: Sizes): Steps<Sizes> {
  const [lengths, rests, errors] = [0, 1, 2].map(() => new Float64Array(heads.length));
  for (const [row, head] of heads.entries()) {
    if (row % 256 === 0) yield;
    lengths[row] = Math.sqrt(dot(head, head));
    rests[row] = Math.sqrt(Math.max(0, whole.lengths[row] ** 2 - lengths[row] ** 2));
    errors[row] = largestOf(head) * BYTE_ERROR * Math.sqrt(head.length);
  }
  return { lengths, rests, errors };
}

/** For heads that keep every coordinate. */
function* wholeSizesOf({ rows, stride, words }: Matrix): Steps<Sizes> {
  const [lengths, rests, errors] = [0, 1, 2].map(() => new Float64Array(rows));
  const vector = new Float64Array(stride);
  for (let row = 0; row < rows; row++) {
    if (row % 64 === 0) yield;
    vector.set(words.subarray(row * stride, (row + 1) * stride));
    lengths[row] = (2 * Math.sqrt(dot(vector, vector))) / LAYOUT.VECTOR_UNIT;
    errors[row] = (2 * largestOf(vector) * BYTE_ERROR * Math.sqrt(stride)) / LAYOUT.VECTOR_UNIT;
  }
  return { lengths, rests, errors };
}

function largestOf(values: Float64Array): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) if (Math.abs(values[i]) > largest) largest = Math.abs(values[i]);
  return largest;
}

function* passingShares(
  sums: Float64Array,
  needed: Float64Array,
  own: Sizes,
  { lengths, rests, errors }: Sizes,
): Steps<Omit<Outcome, 'axisCount'>> {
  let [byBytes, byWords] = [0, 0];
  const countFor = (owner: number): void => {
    for (let partner = 0, at = owner * rests.length; partner < rests.length; partner++, at++) {
      const lead = sums[at] + own.rests[owner] * rests[partner] - needed[at];
      if (lead >= 0) byWords++;
      if (lead + own.errors[owner] * lengths[partner] + own.lengths[owner] * errors[partner] >= 0) byBytes++;
    }
  };
  for (let owner = 0; owner < own.rests.length; owner++) yield countFor(owner);
  return { byBytes: byBytes / sums.length, byWords: byWords / sums.length };
}
