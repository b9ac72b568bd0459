import type { Steps } from '../../core/long-work/steps.js';
import { Kernel, LAYOUT } from '../bounds/kernel.js';

const PLANE_ROWS = 8;
/** About a millisecond. */
const PRODUCTS_A_STEP = 2 ** 24;

/** Rows of 16-bit words, none longer than `VECTOR_UNIT` but for rounding, so that their products fit in 32 bits. */
export interface Matrix {
  readonly rows: number;
  /** From one row to the next. Zeros pad them. */
  readonly stride: number;
  readonly words: Int16Array;
}

export function paddedTo(multiple: number, count: number): number {
  return Math.ceil(count / multiple) * multiple;
}

export function emptyMatrix(rows: number, width: number): Matrix {
  const stride = paddedTo(LAYOUT.VECTOR_PADDING, width);
  return { rows, stride, words: new Int16Array(rows * stride) };
}

/** Writes `values × scale` as a row. */
export function setRow({ words, stride }: Matrix, row: number, values: Float64Array, scale = 1): void {
  const factor = scale * LAYOUT.VECTOR_UNIT;
  for (let i = 0, at = row * stride; i < values.length; i++) words[at + i] = Math.floor(values[i] * factor + 0.5);
}

/** Lays a matrix out in a kernel as `multiplyAll` reads it. Returns the address, and the rows with their padding. */
export function layOutMatrix(kernel: Kernel, { rows, stride, words }: Matrix): { plane: number; planeRows: number } {
  const planeRows = paddedTo(PLANE_ROWS, rows);
  const [plane, staged] = [kernel.allocate(2 * stride * planeRows), kernel.allocate(2 * stride)];
  for (let row = 0; row < rows; row++) {
    kernel.halfWords.set(words.subarray(row * stride, (row + 1) * stride), staged / 2);
    kernel.exports.layOutHead(staged, stride / 2, false, plane, row);
  }
  return { plane, planeRows };
}

/** Each row of `first` times each row of `second`, which should be the smaller. They are exact, in units of 1. */
export function* productsOf(first: Matrix, second: Matrix): Steps<Float64Array> {
  const { stride } = first;
  const batch = paddedTo(LAYOUT.DENSE_OWNERS, Math.min(256, PRODUCTS_A_STEP / (stride * second.rows)));
  const mostRows = second.rows + PLANE_ROWS;
  const kernel = new Kernel(2 * stride * (mostRows + batch + 8) + 4 * batch * mostRows + 1024);
  const { plane, planeRows } = layOutMatrix(kernel, second);
  const [vectors, own, sums] = [2 * stride * batch, 8 * stride, 4 * batch * planeRows].map((bytes) =>
    kernel.allocate(bytes),
  );
  const products = new Float64Array(first.rows * second.rows);
  for (let from = 0; from < first.rows; from += batch) {
    yield;
    const count = Math.min(batch, first.rows - from);
    kernel.halfWords.set(first.words.subarray(from * stride, (from + count) * stride), vectors / 2);
    kernel.exports.multiplyAll(vectors, count, stride / 2, plane, planeRows, own, sums);
    for (let row = 0; row < count; row++)
      copyScaled(kernel.words, sums / 4 + row * planeRows, products, (from + row) * second.rows, second.rows);
  }
  return products;
}

function copyScaled(sums: Int32Array, from: number, products: Float64Array, to: number, count: number): void {
  const factor = LAYOUT.VECTOR_UNIT ** -2;
  for (let i = 0; i < count; i++) products[to + i] = sums[from + i] * factor;
}
