import { ALL_ONES, BLOCK_ROWS, KEPT, LEVELS, TILE_PRESENT, TILE_ROWS } from './layout';

// What the steps of one scan hand on to each other.
export let tile: u32 = 0;
/** The rows that masks have left alive lie in this span, whose ends are multiples of BLOCK_ROWS. */
export let from: u32 = 0;
export let to: u32 = 0;
/** The planes that hold the levels and the mask so far. Before their first step they are constant planes. */
export let levels: u32 = 0;
export let kept: u32 = 0;

@inline
export function beginScan(address: u32): void {
  tile = address;
  from = 0;
  to = load<u32>(address, TILE_ROWS);
  levels = ALL_ONES;
  kept = address + load<u32>(address, TILE_PRESENT);
}

@inline
export function wroteLevels(): void {
  levels = LEVELS;
}

@inline
export function dropAllRows(): void {
  to = from;
}

@inline
function isDead(row: u32): bool {
  let alive = v128.splat<u8>(0);
  for (let at: u32 = row; at < row + BLOCK_ROWS; at += 32) {
    alive = v128.or(alive, v128.or(v128.load(at, KEPT), v128.load(at, KEPT + 16)));
  }
  return !v128.any_true(alive);
}

/** Partners are sorted by what rules test, so a strict rule leaves the later steps few rows. */
export function wroteMask(): void {
  kept = KEPT;
  while (from < to && isDead(from)) from += BLOCK_ROWS;
  while (from < to && isDead(to - BLOCK_ROWS)) to -= BLOCK_ROWS;
}
