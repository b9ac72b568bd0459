// A sketch is a short form of a vector, from which the kernel bounds a cosine. Take a vector less the mean of all. Its *head*
// is its coordinates along the first principal axes, or all of its coordinates, rounded to bytes or to words. Its *rest* is
// the length of what those axes leave out. Then, by Cauchy-Schwarz,
//
//   x · y  ≤  head(x) · head(y) + rest(x) rest(y) + error(x) length(y) + length(x) error(y) + bias(x) + bias(y)
//
// where *length* and *error* are the lengths of the head and of its rounding, and *bias* puts the mean back. Any mean and any
// axes give a true bound; good ones give a tight one.
import { isMissing, type Points } from '../../comparators/encoded.js';
import type { Steps } from '../../core/long-work/steps.js';
import { sharedArray } from '../../snapshot/shared-array.js';
import { Kernel, LAYOUT } from '../bounds/kernel.js';
import type { Axes } from './axes.js';
import { emptyMatrix, layOutMatrix, paddedTo, setRow } from './matrix.js';

const COORDINATES_A_STEP = 2 ** 15;
/** No owner lifts a row with this bias to any credit. */
const MISSING_BIAS = -64;

/** How the vectors of a field are sketched. It changes the time that lists take, never the lists. */
export interface Basis {
  readonly mean: Float64Array;
  /** A multiple of `HEAD_PADDING` of them. */
  readonly axes?: Axes;
  /** Heads of bytes need relaxed SIMD. */
  readonly isBytes: boolean;
}

export interface SketchShape {
  readonly isBytes: boolean;
  /** Coordinates, with their padding. */
  readonly headWidth: number;
  /** In 32-bit words: a head, and the sketch that ends with it. */
  readonly headWords: number;
  readonly sketchWords: number;
  readonly vectorWords: number;
}

/** Plain data over shared memory. */
export interface Sketches extends SketchShape {
  /** By row, as kernel/dense-layout.ts says. */
  readonly sketches: Int32Array;
  /** By row, the whole vectors in 16 bits. */
  readonly vectors: Int32Array;
  /** No head is longer. */
  readonly longest: number;
}

export function shapeOf(width: number, axisCount: number | undefined, isBytes: boolean): SketchShape {
  const headWidth = axisCount ?? paddedTo(LAYOUT.HEAD_PADDING, width);
  const headWords = isBytes ? headWidth / 4 + Math.ceil(headWidth / 4 / LAYOUT.SEGMENT_WORDS) : headWidth / 2;
  const vectorWords = paddedTo(LAYOUT.VECTOR_PADDING, width) / 2;
  return { isBytes, headWidth, headWords, sketchWords: LAYOUT.SKETCH_HEAD / 4 + headWords, vectorWords };
}

interface Kept {
  sketches: Int32Array;
  vectors: Int32Array;
  longest: number;
  /** Each row's count of writes when it was sketched. */
  writes: Int32Array;
}

/** By the memory of the points. They last as long as that and the basis do, so a repair sketches only the changed rows. */
const keptByBasis = new WeakMap<Basis, WeakMap<ArrayBufferLike, Kept>>();

function keptFor({ width, coordinates: { buffer } }: Points, basis: Basis, shape: SketchShape): Kept {
  const byPoints = keptByBasis.get(basis) ?? new WeakMap<ArrayBufferLike, Kept>();
  const room = Math.floor(buffer.byteLength / 8 / width);
  const kept = byPoints.get(buffer) ?? {
    sketches: sharedArray(Int32Array, room * shape.sketchWords),
    vectors: sharedArray(Int32Array, room * shape.vectorWords),
    longest: 0,
    writes: new Int32Array(room).fill(-1),
  };
  keptByBasis.set(basis, byPoints.set(buffer, kept));
  return kept;
}

export function* sketchesOf(points: Points, basis: Basis): Steps<Sketches> {
  const { width, coordinates, writes } = points;
  const rows = coordinates.length / width;
  const shape = shapeOf(width, basis.axes?.rows, basis.isBytes);
  const kept = keptFor(points, basis, shape);
  const floats = new Float32Array(kept.sketches.buffer);
  const isStale = (row: number): boolean => writes?.[row] !== kept.writes[row];
  const batch = paddedTo(LAYOUT.DENSE_OWNERS, COORDINATES_A_STEP / width);
  let sketch: ReturnType<typeof sketcher> | undefined;
  for (let from = 0, to = 0; from < rows; from = Math.max(to, from + 1)) {
    if (!isStale(from)) continue;
    yield;
    for (to = from + 1; to < Math.min(rows, from + batch) && isStale(to);) to++;
    const made = (sketch ??= sketcher(width, basis, shape, batch))(coordinates.subarray(from * width, to * width));
    kept.sketches.set(made.sketches, from * shape.sketchWords);
    kept.vectors.set(made.vectors, from * shape.vectorWords);
    if (writes) kept.writes.set(writes.subarray(from, to), from);
    for (let row = from; row < to; row++) {
      const at = row * shape.sketchWords;
      if (isMissing(points, row)) floats[at + LAYOUT.SKETCH_BIAS / 4] = MISSING_BIAS;
      else kept.longest = Math.max(kept.longest, floats[at + LAYOUT.SKETCH_LENGTH / 4]);
    }
  }
  return { ...shape, sketches: kept.sketches, vectors: kept.vectors, longest: kept.longest };
}

/** Sketches up to `batch` vectors at a time. Each result is good until the next. */
function sketcher(
  width: number,
  { mean, axes, isBytes }: Basis,
  { headWidth, sketchWords, vectorWords }: SketchShape,
  batch: number,
): (coordinates: Float64Array) => { sketches: Int32Array; vectors: Int32Array } {
  const [vectorBytes, headBytes] = [4 * vectorWords, 4 * headWidth];
  const sizes = [8 * width + 32, vectorBytes, headBytes, 4 * sketchWords].map((bytes) => batch * bytes);
  sizes.push(4 * vectorBytes, 4 * vectorBytes, 4 * headBytes, headBytes);
  const kernel = new Kernel(sizes.reduce((sum, bytes) => sum + bytes + 64, vectorBytes * ((axes?.rows ?? 0) + 4)));
  const [doubles, vectors, sums, sketches, own, meanAt, meanSums, floats] = sizes.map((bytes) =>
    kernel.allocate(bytes),
  );
  const plane = axes ? layOutMatrix(kernel, axes).plane : 0;
  const { roundVectors, multiplyAll, headOfSums, headOfVector, sketchVector } = kernel.exports;

  const rounded = emptyMatrix(1, width);
  setRow(rounded, 0, mean);
  kernel.halfWords.set(rounded.words, meanAt / 2);
  const meanSquares = rounded.words.reduce((sum, word) => sum + word * word, 0);
  if (axes) multiplyAll(meanAt, 1, vectorWords, plane, headWidth, own, meanSums);

  return (coordinates) => {
    const count = coordinates.length / width;
    new Float64Array(kernel.bytes.buffer, doubles).set(coordinates);
    roundVectors(doubles, count, width, vectors, vectorBytes);
    if (axes) multiplyAll(vectors, count, vectorWords, plane, headWidth, own, sums);
    for (let i = 0; i < count; i++) {
      const [vector, sketch] = [vectors + i * vectorBytes, sketches + 4 * i * sketchWords];
      if (axes) headOfSums(sums + i * headBytes, meanSums, headWidth, axes.shrink / LAYOUT.VECTOR_UNIT ** 2, floats);
      else headOfVector(vector, meanAt, headWidth, floats);
      sketchVector(vector, meanAt, vectorBytes, meanSquares, floats, headWidth, axes !== undefined, isBytes, sketch);
    }
    return {
      sketches: kernel.words.subarray(sketches / 4, sketches / 4 + count * sketchWords),
      vectors: kernel.words.subarray(vectors / 4, vectors / 4 + count * vectorWords),
    };
  };
}
