// What a vector field costs, in nanoseconds on the core of cost.ts. No list depends on it.
import type { SketchShape } from './sketch.js';

const NS = {
  /** For a pair: from the sum of two heads to a level. */
  pair: 0.45,
  /** For each coordinate of a product. */
  byte: 0.018,
  word: 0.033,
  /** A whole vector is fetched from afar, for one product. */
  refine: 30,
  refineCoordinate: 0.13,
  /** For each coordinate: sketching a row, scoring a pair, and one step of Gram-Schmidt. */
  sketch: 2.5,
  score: 1.5,
  orthogonal: 1.5,
};

export function headNs({ headWidth, isBytes }: SketchShape): number {
  return NS.pair + headWidth * (isBytes ? NS.byte : NS.word);
}

export function refineNs({ vectorWords }: SketchShape): number {
  return NS.refine + 2 * vectorWords * NS.refineCoordinate;
}

export function sketchNs(width: number, axisCount = 0): number {
  return width * (NS.sketch + axisCount * NS.word);
}

export function scoreNs(width: number): number {
  return width * NS.score;
}

/** Four products with the sample, and three rounds of Gram-Schmidt. */
export function axesNs(width: number, axisCount: number, sampleRows: number): number {
  return width * (sampleRows * (10 + 4 * axisCount * NS.word) + 1.5 * axisCount ** 2 * NS.orthogonal);
}
