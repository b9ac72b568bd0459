// The rows of a tile that a query can still collect.
import { kept, levels, rows } from './scan-state';

/** The top bit of a mean with `255 - cut` says whether a level reaches the cut. */
@inline
function liveAt(row: u32, cuts: v128): v128 {
  return v128.and(i8x16.avgr_u(v128.load(levels + row), cuts), v128.load(kept + row));
}

/** A bit for each of 64 rows that is kept and reaches the cut. */
@inline
export function liveBits(row: u32, cut: u32): u64 {
  const cuts = i8x16.splat(<i8>(255 - cut));
  const low = <u32>(i8x16.bitmask(liveAt(row, cuts)) | (i8x16.bitmask(liveAt(row + 16, cuts)) << 16));
  const high = <u32>(i8x16.bitmask(liveAt(row + 32, cuts)) | (i8x16.bitmask(liveAt(row + 48, cuts)) << 16));
  return <u64>low | (<u64>high << 32);
}

export function hasMoreLiveRows(cut: u32, most: u32): bool {
  let count: u32 = 0;
  for (let row: u32 = 0; row < rows && count <= most; row += 64) count += <u32>popcnt(liveBits(row, cut));
  return count > most;
}
