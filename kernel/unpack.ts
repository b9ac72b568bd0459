// Lays records out as planes. A record is [its bytes, its member] in words, and then in half words: a value for each byte
// plane, a value for each word plane, and for each set of item planes a count and that many plane numbers.
import { bitOfRow, byteOfRow } from './common-items';
import { clear } from './items';
import { TILE_MEMBERS } from './layout';

/**
 * `plan` is [the tile's bytes, bytes of an item plane, ends of three runs of offsets: byte planes, word planes, item planes],
 * followed by those runs. The tile's header must be written, and is kept.
 */
export function unpack(plan: u32, records: u32, count: u32, tile: u32, headerBytes: u32): void {
  clear(tile + headerBytes, load<u32>(plan) - headerBytes);
  const itemPlaneBytes = load<u32>(plan, 4);
  const bytesEnd = plan + load<u32>(plan, 8), wordsEnd = plan + load<u32>(plan, 12), itemsEnd = plan + load<u32>(plan, 16);
  const members = tile + load<u32>(tile, TILE_MEMBERS);
  for (let row: u32 = 0, record = records; row < count; row++, record += load<u32>(record)) {
    store<u32>(members + 4 * row, load<u32>(record, 4));
    let at = record + 8, plane = plan + 20;
    for (; plane < bytesEnd; plane += 4, at += 2) store<u8>(tile + load<u32>(plane) + row, load<u8>(at));
    for (; plane < wordsEnd; plane += 4, at += 2) store<u16>(tile + load<u32>(plane) + 2 * row, load<u16>(at));
    const byte = tile + byteOfRow(row), one = bitOfRow(row);
    for (; plane < itemsEnd; plane += 4) {
      const first = byte + load<u32>(plane);
      const end = at + 2 + 2 * <u32>load<u16>(at);
      for (at += 2; at < end; at += 2) {
        const address = first + <u32>load<u16>(at) * itemPlaneBytes;
        store<u8>(address, <u32>load<u8>(address) | one);
      }
    }
  }
}
