import { KEPT } from './layout';
import { dropAllRows, kept, rows, tile, wroteMask } from './scan-state';

@inline
function inRange(words: v128, low: v128, span: v128): v128 {
  return i16x8.eq(i16x8.sub_sat_u(i16x8.sub(words, low), span), v128.splat<u8>(0));
}

/** Keeps the rows whose word is at most `span` past `low`, wrapping: [pass, plane, the tile's least and most, low, span]. */
export function maskRange(step: u32): u32 {
  const extremes = tile + load<u32>(step, 8);
  const low = <u32>load<u16>(step, 12);
  const span = <u32>load<u16>(step, 16);
  const least = (<u32>load<u16>(extremes) - low) & 0xffff;
  const most = (<u32>load<u16>(extremes, 2) - low) & 0xffff;
  if (least <= most && least > span) dropAllRows();
  else if (least > most || most > span) {
    const plane = tile + load<u32>(step, 4);
    const lows = i16x8.splat(<i16>low);
    const spans = i16x8.splat(<i16>span);
    for (let row: u32 = 0; row < rows; row += 32) {
      const at = plane + 2 * row;
      const a = i8x16.narrow_i16x8_s(inRange(v128.load(at, 0), lows, spans), inRange(v128.load(at, 16), lows, spans));
      const b = i8x16.narrow_i16x8_s(inRange(v128.load(at, 32), lows, spans), inRange(v128.load(at, 48), lows, spans));
      v128.store(row, v128.and(a, v128.load(kept + row, 0)), KEPT);
      v128.store(row, v128.and(b, v128.load(kept + row, 16)), KEPT + 16);
    }
    wroteMask();
  }
  return step + 20;
}
