import { KEPT } from './layout';
import { kept, levels, rows, tile, wroteMask } from './scan-state';

/** Keeps the rows whose level, less the query's offset, reaches a floor of their own: [pass, plane, offset]. */
export function maskFloors(step: u32): u32 {
  const plane = tile + load<u32>(step, 4);
  const offset = v128.load32_splat(step, 8);
  for (let row: u32 = 0; row < rows; row += 16) {
    const reaches = i8x16.ge_u(i8x16.sub_sat_u(v128.load(levels + row), offset), v128.load(plane + row));
    v128.store(row, v128.and(reaches, v128.load(kept + row)), KEPT);
  }
  wroteMask();
  return step + 12;
}
