import { type Codes, MISSING_CODE, type Sets } from '../../comparators/encoded.js';
import type { ItemSets } from './postings.js';
import type { Program } from './program.js';
import type { TileFormat } from './tile-format.js';

/** An item that this share of the partners hold is quicker to add as a plane than to look up. */
const COMMON_SHARE = 1 / 128;
const MOST_PLANES = 512;
/** So few items all get planes, which spares the look-up altogether. */
const FEW_ITEMS = 320;
/** As kernel/common-items.ts adds them. */
const PLANES_PER_ROUND = 3;

/** A category as a set of one item. */
export function asSets(values: Sets | Codes): ItemSets {
  if (values.shape === 'set') return values;
  const { codes, hashes } = values;
  const spans = new Int32Array(2 * codes.length);
  for (let row = 0; row < codes.length; row++)
    spans[2 * row + 1] = (spans[2 * row] = row) + Number(codes[row] !== MISSING_CODE);
  return { spans, items: codes, weights: new Float64Array(0), hashes };
}

export function sizeOf({ spans }: ItemSets, row: number): number {
  return spans[2 * row + 1] - spans[2 * row];
}

export function addSizesPlane(format: TileFormat, sets: ItemSets): number {
  return format.addBytePlane((row) => Math.min(255, sizeOf(sets, row)));
}

/** How many of the rows hold each item. */
export function holdersOf({ spans, items, hashes }: ItemSets, rows: Int32Array): Int32Array {
  const holders = new Int32Array(hashes.length);
  for (let i = 0; i < rows.length; i++) {
    for (let at = spans[2 * rows[i]], end = spans[2 * rows[i] + 1]; at < end; at++) holders[items[at]]++;
  }
  return holders;
}

/** The partners' items in a tile: a plane for each common one, and postings for the rest. */
export class ItemIndex {
  private readonly holders: Int32Array;
  private readonly planeOf: Int32Array;
  private readonly planes: number;
  private readonly emptyPlane: number;
  private readonly postings: number;

  constructor(
    private readonly format: TileFormat,
    theirs: ItemSets,
  ) {
    const holders = (this.holders = holdersOf(theirs, format.ascending));
    const held = [...holders.keys()].filter((item) => holders[item] > 0);
    const common = held
      .filter((item) => held.length <= FEW_ITEMS || holders[item] >= COMMON_SHARE * format.partners.length)
      .sort((a, b) => holders[b] - holders[a])
      .slice(0, MOST_PLANES);
    this.planeOf = new Int32Array(holders.length).fill(-1);
    common.forEach((item, plane) => (this.planeOf[item] = plane));

    this.planes = format.addItemPlanes(theirs, this.planeOf, common.length + 1);
    this.emptyPlane = this.planes + common.length * format.itemPlaneBytes;
    this.postings = common.length < held.length ? format.addPostings(this.rareOf(theirs)) : 0;
  }

  /** The owner's items, as kernel/items.ts reads them. */
  write(program: Program, { spans, items }: ItemSets, owner: number): void {
    const { planeOf, holders } = this;
    const [from, to] = [spans[2 * owner], spans[2 * owner + 1]];
    program.push(this.postings);
    const counts = program.length;
    program.push(0);
    program.push(0);
    for (let at = from; at < to; at++) if (planeOf[items[at]] < 0 && holders[items[at]] > 0) program.push(items[at]);
    const firstPlane = program.length;
    for (let at = from; at < to; at++) {
      if (planeOf[items[at]] >= 0) program.push(this.planes + planeOf[items[at]] * this.format.itemPlaneBytes);
    }
    while ((program.length - firstPlane) % PLANES_PER_ROUND !== 0) program.push(this.emptyPlane);
    program.words[counts] = firstPlane - counts - 2;
    program.words[counts + 1] = program.length - firstPlane;
  }

  private rareOf(all: ItemSets): ItemSets {
    const { planeOf } = this;
    const spans = new Int32Array(all.spans.length);
    const items = new Int32Array(this.holders.reduce((sum, count, item) => (planeOf[item] < 0 ? sum + count : sum), 0));
    let next = 0;
    for (const row of this.format.ascending) {
      spans[2 * row] = next;
      for (let at = all.spans[2 * row]; at < all.spans[2 * row + 1]; at++) {
        if (planeOf[all.items[at]] < 0) items[next++] = all.items[at];
      }
      spans[2 * row + 1] = next;
    }
    return { ...all, spans, items };
  }
}
