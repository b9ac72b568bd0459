// Makes the sketches that src/search/vectors/sketch.ts describes.
import {
  SEGMENT_WORDS, SKETCH_BIAS, SKETCH_ERROR, SKETCH_HEAD, SKETCH_LENGTH, SKETCH_REST, SKETCH_STEP, VECTOR_UNIT,
} from './dense-layout';
import { productOf } from './multiply';

const SQUARED_UNIT: f64 = <f64>VECTOR_UNIT * <f64>VECTOR_UNIT;
/** The longest that a segment's lane may be before rounding. After it, two of them still multiply to less than 2^15. */
const LANE_LENGTH: f32 = 177;
const MOST_BYTE: f32 = 63;
/** The same for a whole head of words, and 2^31. */
const HEAD_LENGTH: f32 = 32000;
/** These cover the rounding of floats: in a sum of squares, and in a difference of two. */
const LENGTH_SLACK: f32 = 1.01;
const REST_SLACK: f64 = 1e-4;

/** Adding 1.5 × 2^52 leaves a whole number in the low bits. */
@inline
function roundedPair(at: u32): v128 {
  return f64x2.add(f64x2.mul(v128.load(at), f64x2.splat(<f64>VECTOR_UNIT)), f64x2.splat(6755399441055744.0));
}

/** Turns `count` vectors of doubles into words. One that starts with NaN is missing, and becomes zeros. */
export function roundVectors(doubles: u32, count: u32, width: u32, vectors: u32, bytes: u32): void {
  for (; count; count--, doubles += 8 * width, vectors += bytes) {
    const filled: u32 = isNaN(load<f64>(doubles)) ? 0 : width;
    for (let axis: u32 = 0; axis < filled; axis += 4) {
      const at = doubles + 8 * axis;
      v128.store64_lane(vectors + 2 * axis, v128.shuffle<i16>(roundedPair(at), roundedPair(at + 16), 0, 4, 8, 12, 0, 0, 0, 0), 0);
    }
    for (let at: u32 = 2 * filled; at < bytes; at += 2) store<u16>(vectors + at, 0);
  }
}

/** Writes the floats of a head that keeps every coordinate. */
export function headOfVector(vector: u32, mean: u32, count: u32, floats: u32): void {
  const factor = f32x4.splat(1 / <f32>VECTOR_UNIT);
  for (let axis: u32 = 0; axis < count; axis += 4) {
    const difference = i32x4.sub(v128.load16x4_s(vector + 2 * axis), v128.load16x4_s(mean + 2 * axis));
    v128.store(floats + 4 * axis, f32x4.mul(f32x4.convert_i32x4_s(difference), factor));
  }
}

/** Writes the floats of a head, from the products of a vector and of the mean with the axes. */
export function headOfSums(sums: u32, meanSums: u32, count: u32, factor: f32, floats: u32): void {
  for (let at: u32 = 0; at < 4 * count; at += 16) {
    const difference = f32x4.sub(f32x4.convert_i32x4_s(v128.load(sums + at)), f32x4.convert_i32x4_s(v128.load(meanSums + at)));
    v128.store(floats + at, f32x4.mul(difference, f32x4.splat(factor)));
  }
}

@inline
function sumOf(floats: v128): f32 {
  return f32x4.extract_lane(floats, 0) + f32x4.extract_lane(floats, 1) + f32x4.extract_lane(floats, 2) + f32x4.extract_lane(floats, 3);
}

/** Sets the length, and returns the step. */
function measure(floats: u32, end: u32, isBytes: bool, sketch: u32): f32 {
  let largest = f32x4.splat(0), squares: f32 = 0, laneSquares: f32 = 0;
  for (let at = floats; at < end; ) {
    let segment = f32x4.splat(0);
    for (const segmentEnd = min(end, at + 16 * SEGMENT_WORDS); at < segmentEnd; at += 16) {
      const values = v128.load(at);
      largest = f32x4.pmax(largest, f32x4.abs(values));
      segment = f32x4.add(segment, f32x4.mul(values, values));
    }
    const low = f32x4.extract_lane(segment, 0) + f32x4.extract_lane(segment, 1);
    const high = f32x4.extract_lane(segment, 2) + f32x4.extract_lane(segment, 3);
    laneSquares = max(laneSquares, max(low, high));
    squares += low + high;
  }
  store<f32>(sketch, sqrt(squares), SKETCH_LENGTH);
  const most = max(
    max(f32x4.extract_lane(largest, 0), f32x4.extract_lane(largest, 1)),
    max(f32x4.extract_lane(largest, 2), f32x4.extract_lane(largest, 3)),
  );
  return max<f32>(1e-9, isBytes ? max(most / MOST_BYTE, sqrt(laneSquares) / LANE_LENGTH) : sqrt(squares) / HEAD_LENGTH);
}

/** Returns the length of the rounding error. */
function roundHead(floats: u32, end: u32, isBytes: bool, step: f32, head: u32): f32 {
  const steps = f32x4.splat(step), scale = f32x4.splat(1 / step), shift = f32x4.splat(12582912);
  let errors = f32x4.splat(0);
  for (let at = floats; at < end; ) {
    const start = head;
    if (isBytes) head += 4;
    let totals = i32x4.splat(0);
    for (const segmentEnd = min(end, at + 16 * SEGMENT_WORDS); at < segmentEnd; at += 16) {
      const values = v128.load(at), shifted = f32x4.add(f32x4.mul(values, scale), shift);
      const error = f32x4.sub(values, f32x4.mul(f32x4.sub(shifted, shift), steps));
      errors = f32x4.add(errors, f32x4.mul(error, error));
      const whole = i32x4.sub(shifted, shift), words = i16x8.narrow_i32x4_s(whole, whole);
      totals = i32x4.add(totals, whole);
      if (isBytes) v128.store32_lane(head, i8x16.narrow_i16x8_s(words, words), 0);
      else v128.store64_lane(head, words, 0);
      head += isBytes ? 4 : 8;
    }
    if (!isBytes) continue;
    store<i16>(start, -64 * (i32x4.extract_lane(totals, 0) + i32x4.extract_lane(totals, 1)), 0);
    store<i16>(start, -64 * (i32x4.extract_lane(totals, 2) + i32x4.extract_lane(totals, 3)), 2);
  }
  return sqrt(sumOf(errors));
}

/** `floats` holds the vector's head, of `count` coordinates. With `hasRest`, they are those along axes. */
export function sketchVector(
  vector: u32, mean: u32, bytes: u32, meanSquares: f64, floats: u32, count: u32, hasRest: bool, isBytes: bool, sketch: u32,
): void {
  const end = floats + 4 * count, step = measure(floats, end, isBytes, sketch);
  const length = load<f32>(sketch, SKETCH_LENGTH);
  const error = LENGTH_SLACK * roundHead(floats, end, isBytes, step, sketch + SKETCH_HEAD);
  const alongMean = <f64>productOf(vector, mean, bytes);
  let rest: f64 = 0;
  if (hasRest) {
    const squares = (<f64>productOf(vector, vector, bytes) - 2 * alongMean + meanSquares) / SQUARED_UNIT;
    rest = sqrt(max(0, squares - <f64>length * <f64>length) + REST_SLACK);
  }
  store<f32>(sketch, step, SKETCH_STEP);
  store<f32>(sketch, LENGTH_SLACK * length + error, SKETCH_LENGTH);
  store<f32>(sketch, error, SKETCH_ERROR);
  store<f32>(sketch, <f32>rest, SKETCH_REST);
  store<f32>(sketch, <f32>((alongMean - meanSquares / 2) / SQUARED_UNIT), SKETCH_BIAS);
}
