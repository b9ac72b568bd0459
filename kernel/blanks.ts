// A field that gives blanks a similarity of their own runs between these two steps.
import { LEVELS, SAVED_LEVELS } from './layout';
import { levels, rows, tile, wroteLevels } from './scan-state';

export function saveLevels(step: u32): u32 {
  memory.copy(SAVED_LEVELS, levels, rows);
  return step + 4;
}

/** Charges the blank rows anew, from their saved levels: [pass, a plane that is 255 for them, their shortfall]. */
export function creditBlanks(step: u32): u32 {
  const plane = tile + load<u32>(step, 4), shortfall = v128.load32_splat(step, 8), before = levels;
  for (let row: u32 = 0; row < rows; row += 16) {
    const ifBlank = i8x16.sub_sat_u(v128.load(row, SAVED_LEVELS), shortfall);
    v128.store(row, v128.bitselect(ifBlank, v128.load(before + row), v128.load(plane + row)), LEVELS);
  }
  wroteLevels();
  return step + 12;
}
