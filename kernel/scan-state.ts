import { ALL_ONES, BLOCK_ROWS, KEPT, LEVELS, TILE_PRESENT, TILE_ROWS } from './layout';

// What the steps of one scan hand on to each other.
export let tile: u32 = 0;
/** The tile's rows, padded to whole blocks; or 0 once masks have dropped them all. */
export let rows: u32 = 0;
/** The planes that hold the levels and the mask so far. Before their first step they are constant planes. */
export let levels: u32 = 0;
export let kept: u32 = 0;
/** Whether the mask drops any row, padding included. */
export let isMasked: bool = false;
/** How many strips are left in STRIPS, or -1 before any pruning. The levels of the others are stale, but under the cut. */
export let strips: i32 = -1;

@inline
export function beginScan(address: u32): void {
  tile = address;
  rows = (load<u32>(address, TILE_ROWS) + BLOCK_ROWS - 1) & ~(BLOCK_ROWS - 1);
  isMasked = rows != load<u32>(address, TILE_ROWS);
  levels = ALL_ONES;
  strips = -1;
  kept = address + load<u32>(address, TILE_PRESENT);
}

@inline
export function wroteLevels(): void {
  levels = LEVELS;
}

@inline
export function wroteStrips(count: u32): void {
  strips = count;
  if (!count) dropAllRows();
}

@inline
export function dropAllRows(): void {
  rows = 0;
}

@inline
export function restoreMask(plane: u32, allRows: u32): void {
  kept = plane;
  rows = allRows;
}

/** Partners are sorted by what rules test, so a strict rule ends most scans here. */
export function wroteMask(): void {
  kept = KEPT;
  isMasked = true;
  for (let row: u32 = 0; row < rows; row += 64) {
    const some = v128.or(v128.load(row, KEPT), v128.load(row, KEPT + 16));
    if (v128.any_true(v128.or(some, v128.or(v128.load(row, KEPT + 32), v128.load(row, KEPT + 48))))) return;
  }
  dropAllRows();
}
