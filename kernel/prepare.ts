import { ALL_ONES, LOW_HALVES, LOW_PAIRS, MAX_ROWS, PLACES_OF_BITS } from './layout';

/** Writes the constants of a new instance. */
export function prepare(): void {
  memory.fill(ALL_ONES, 255, MAX_ROWS);
  memory.fill(LOW_HALVES, 0x0f, 16);
  memory.fill(LOW_PAIRS, 0x33, 16);
  for (let bits: u32 = 0; bits < 256; bits++) {
    let at = PLACES_OF_BITS + 8 * bits;
    for (let left = bits; left; left &= left - 1) store<u8>(at++, ctz(left));
  }
}
