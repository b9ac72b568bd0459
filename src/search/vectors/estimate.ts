import { shapeOf } from './sketch.js';
import { isSame, type VectorChoice } from './sketched-view.js';
import { headNs, refineNs, scoreNs, sketchNs } from './vector-cost.js';

export interface Scans {
  ownerLeaders: number;
  partnerLeaders: number;
  /** The rows that each owner scans. */
  scanned: number;
  depth: number;
}

export interface VectorEstimate {
  ns: number;
  /** For each row of a tile, and each query. */
  rowBytes: number;
  sharedBytes: number;
}

/** What one side's vector fields add to its search. */
export function vectorEstimate(choices: readonly VectorChoice[], scans: Scans): VectorEstimate {
  const estimate = { ns: 0, rowBytes: 0, sharedBytes: 0 };
  for (const { mine, theirs, basis, refinedShare } of choices) {
    const { width } = theirs;
    const shape = shapeOf(width, basis.axes?.rows, basis.isBytes);
    const rows = (theirs.coordinates.length + (isSame(mine, theirs) ? 0 : mine.coordinates.length)) / width;
    const refined = Math.min(scans.scanned, refinedShare * scans.partnerLeaders);
    const ownerNs = scans.scanned * headNs(shape) + refined * refineNs(shape) + (scans.depth + 16) * scoreNs(width);
    const rowBytes = 4 * (shape.sketchWords + shape.vectorWords);
    estimate.ns += scans.ownerLeaders * ownerNs + rows * sketchNs(width, basis.axes?.rows);
    estimate.rowBytes += rowBytes;
    estimate.sharedBytes += rows * rowBytes;
  }
  return estimate;
}
