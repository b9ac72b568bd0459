import type { Points } from '../../comparators/encoded.js';
import type { Steps } from '../../core/long-work/steps.js';
import { emptyMatrix, type Matrix, productsOf, setRow } from './matrix.js';

/** More rounds sharpen single axes, but hardly change how much of the spread the first few hold together. */
const ROUNDS = 2;
const ROWS_A_STEP = 64;

/** Rows at right angles and of unit length, but for rounding. */
export interface Axes extends Matrix {
  /** Times this, they make no vector longer. That, and nothing else about them, is what a bound needs. */
  readonly shrink: number;
}

export function vectorAt({ width, coordinates }: Points, row: number): Float64Array {
  return coordinates.subarray(row * width, (row + 1) * width);
}

export function dot(first: Float64Array, second: Float64Array): number {
  let even = 0;
  let odd = 0;
  let i = 0;
  for (; i + 1 < first.length; i += 2) {
    even += first[i] * second[i];
    odd += first[i + 1] * second[i + 1];
  }
  return even + odd + (i < first.length ? first[i] * second[i] : 0);
}

function addScaled(to: Float64Array, values: Float64Array, factor: number): void {
  for (let i = 0; i < to.length; i++) to[i] += factor * values[i];
}

/** Of rows whose vectors are not missing. */
export function meanOf(points: Points, rows: Int32Array): Float64Array {
  const mean = new Float64Array(points.width);
  for (const row of rows) addScaled(mean, vectorAt(points, row), 1 / rows.length);
  return mean;
}

/** The rows less the mean, and halved so that none is longer than 1. */
export function* centred(points: Points, rows: Int32Array, mean: Float64Array): Steps<Matrix> {
  const matrix = emptyMatrix(rows.length, points.width);
  const vector = new Float64Array(points.width);
  for (let i = 0; i < rows.length; i++) {
    if (i % ROWS_A_STEP === 0) yield;
    vector.set(vectorAt(points, rows[i]));
    addScaled(vector, mean, -1);
    setRow(matrix, i, vector, 0.5);
  }
  return matrix;
}

/** About how many directions a centred sample spreads along: (Σ λ)² / Σ λ², of the variances λ along its principal axes. */
export function* spreadOf(sample: Matrix): Steps<number> {
  const { rows } = sample;
  const products = yield* productsOf(sample, sample);
  let squares = 0;
  let crossed = 0;
  for (let at = 0; at < products.length; at++) {
    if (at % (rows + 1) === 0) squares += products[at];
    else crossed += products[at] * products[at];
  }
  return (squares / rows) ** 2 / (crossed / (rows * (rows - 1)));
}

/** The directions in which a centred sample spreads the most, roughly in that order, by orthogonal iteration. */
export function* principalAxes(sample: Matrix, width: number, count: number): Steps<Axes> {
  const byCoordinate = yield* transposed(sample, width);
  const starts = Array.from({ length: count }, (_, row) =>
    Float64Array.from(sample.words.subarray(row * sample.stride, row * sample.stride + width)),
  );
  let axes = yield* orthonormal(starts);
  for (let round = 0; round < ROUNDS; round++) {
    const weights = yield* unitRows(yield* columnsOf(yield* productsOf(sample, axes), count));
    axes = yield* orthonormal(yield* columnsOf(yield* productsOf(byCoordinate, weights), count));
  }
  // By Gershgorin's theorem, no eigenvalue of their products is above the largest sum of a row's sizes.
  const products = yield* productsOf(axes, axes);
  let most = 1;
  for (let row = 0; row < count; row++) {
    const sizes = products
      .subarray(row * count, (row + 1) * count)
      .reduce((sum, product) => sum + Math.abs(product), 0);
    most = Math.max(most, sizes);
  }
  return { ...axes, shrink: 1 / Math.sqrt(most) };
}

/** Scaled as a whole, so that its longest row has unit length. */
function* transposed({ rows, stride, words }: Matrix, width: number): Steps<Matrix> {
  const squares = new Float64Array(width);
  const addSquares = (row: number): void => {
    for (let i = 0; i < width; i++) squares[i] += words[row * stride + i] * words[row * stride + i];
  };
  for (let row = 0; row < rows; row++) yield addSquares(row);
  const scale = 1 / Math.sqrt(squares.reduce((most, sum) => Math.max(most, sum), 1));

  const matrix = emptyMatrix(width, rows);
  const column = new Float64Array(rows);
  const copyColumn = (i: number): void => {
    for (let row = 0; row < rows; row++) column[row] = words[row * stride + i];
    setRow(matrix, i, column, scale);
  };
  for (let i = 0; i < width; i++) yield copyColumn(i);
  return matrix;
}

function* columnsOf(values: Float64Array, count: number): Steps<Float64Array[]> {
  const columnAt = (first: number): Float64Array => {
    const column = new Float64Array(values.length / count);
    for (let i = 0; i < column.length; i++) column[i] = values[first + i * count];
    return column;
  };
  const columns: Float64Array[] = [];
  while (columns.length < count) yield void columns.push(columnAt(columns.length));
  return columns;
}

function* unitRows(rows: readonly Float64Array[]): Steps<Matrix> {
  const matrix = emptyMatrix(rows.length, rows[0].length);
  for (const [row, values] of rows.entries())
    yield setRow(matrix, row, values, 1 / (Math.sqrt(dot(values, values)) || 1));
  return matrix;
}

/** Gram-Schmidt, in place. A row that the earlier ones span becomes zeros. */
function* orthonormal(rows: readonly Float64Array[]): Steps<Matrix> {
  for (const [index, row] of rows.entries()) {
    const before = dot(row, row);
    for (let earlier = 0; earlier < index; earlier++) addScaled(row, rows[earlier], -dot(row, rows[earlier]));
    const after = dot(row, row);
    if (after > 1e-12 * before) addScaled(row, row, 1 / Math.sqrt(after) - 1);
    else row.fill(0);
    yield;
  }
  return yield* unitRows(rows);
}
