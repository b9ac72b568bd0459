// The SIMD kernel, in AssemblyScript. One instance finds the rows of a tile whose score may be high enough, and another
// scores those and puts them in order.
import { maskAny } from './any';
import { creditBlanks, saveLevels } from './blanks';
import { collect } from './candidates';
import { creditDense } from './dense';
import { creditEqual } from './equal';
import { maskFloors } from './floors';
import * as layout from './layout';
import { creditAtLeast, creditNear, creditNearAxes } from './near';
import { creditOverlap, maskShares } from './overlap';
import { creditSparse } from './products';
import { prune } from './prune';
import { creditQuotient } from './quotient';
import { maskRange } from './range';
import { refine } from './refine';
import { beginScan, rows } from './scan-state';
import { creditTallies } from './tally';

export * from './batch';
export { refinedPairs } from './dense';
export * from './dense-layout';
export * from './layout';
export { layOutHead, multiplyAll } from './multiply';
export { orderList } from './order';
export * from './scores';
export * from './shortlist';
export { expectRepeats, rank, roomFor, setSampled } from './candidates';
export { prepare } from './prepare';
export { prunedScans } from './prune';
export { headOfSums, headOfVector, roundVectors, sketchVector } from './sketch';
export { unpack } from './unpack';

/** Runs a query's program over a tile, and adds the rows that reach its cut to its candidates. */
export function scan(query: u32, tile: u32): void {
  if (load<u32>(query, layout.QUERY_CUT) > 255) return;
  beginScan(tile);
  let step = query + layout.QUERY_PROGRAM;
  while (rows) {
    switch (load<u32>(step)) {
      case layout.STEP_RANGE: step = maskRange(step); break;
      case layout.STEP_SHARES: step = maskShares(step); break;
      case layout.STEP_ANY: step = maskAny(step); break;
      case layout.STEP_EQUAL: step = creditEqual(step); break;
      case layout.STEP_NEAR: step = creditNear(step); break;
      case layout.STEP_NEAR_AXES: step = creditNearAxes(step); break;
      case layout.STEP_AT_LEAST: step = creditAtLeast(step); break;
      case layout.STEP_TALLY: step = creditTallies(step); break;
      case layout.STEP_QUOTIENT: step = creditQuotient(step); break;
      case layout.STEP_OVERLAP: step = creditOverlap(step); break;
      case layout.STEP_SPARSE: step = creditSparse(step); break;
      case layout.STEP_DENSE: step = creditDense(step, query); break;
      case layout.STEP_REFINE: step = refine(step, query); break;
      case layout.STEP_SAVE_LEVELS: step = saveLevels(step); break;
      case layout.STEP_BLANKS: step = creditBlanks(step); break;
      case layout.STEP_FLOORS: step = maskFloors(step); break;
      case layout.STEP_PRUNE: step = prune(step, query); break;
      default: collect(query); return;
    }
  }
}
