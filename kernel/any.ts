import { clear } from './items';
import { KEPT, MAX_ROWS, STEP_RANGE, STEP_SHARES } from './layout';
import { maskShares } from './overlap';
import { maskRange } from './range';
import { kept, restoreMask, rows, wroteMask } from './scan-state';

function runBranch(first: u32, end: u32): void {
  for (let step = first; rows && step < end; ) {
    const pass = load<u32>(step);
    step = pass == STEP_RANGE ? maskRange(step) : pass == STEP_SHARES ? maskShares(step) : maskAny(step);
  }
}

/**
 * Keeps the rows that one of several branches keeps: [pass, two scratch planes, the step's bytes, branches…].
 * A branch is its own bytes, and then masks that must all hold.
 */
export function maskAny(step: u32): u32 {
  const outer = load<u32>(step, 4), union = outer + MAX_ROWS, end = step + load<u32>(step, 8), allRows = rows;
  memory.copy(outer, kept, allRows);
  clear(union, allRows);
  for (let branch = step + 12; branch < end; branch += load<u32>(branch)) {
    runBranch(branch + 4, branch + load<u32>(branch));
    for (let row: u32 = 0; row < rows; row += 16) v128.store(union + row, v128.or(v128.load(union + row), v128.load(kept + row)));
    restoreMask(outer, allRows);
  }
  memory.copy(KEPT, union, allRows);
  wroteMask();
  return end;
}
