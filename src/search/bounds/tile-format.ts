import { type Kernel, LAYOUT, Region } from './kernel.js';
import { PackedRows, type Planes, type TileRows } from './packed-rows.js';
import { type ItemSets, Postings } from './postings.js';

const HEADER_BYTES = 64;
/** Planes a power of two apart would compete for the same cache sets. */
const GAP_BYTES = 64;

/** The rows of one vector of half bytes, which share a table of a tally step. */
const TALLY_ROWS = 32;
export const TABLE_BYTES = 16;
/** The last table of a tally step serves all longer lists too. */
export const TABLES = 64;
/** With more kinds of row than this in a tile, too many vectors would mix short lists with long ones. */
const MOST_SIZE_KINDS = 32;
/** Lists that differ in size by less than this count as one kind. */
const SIZE_STEP = 1.2;
/** What `sortRows` can tell apart. */
const MOST_PLACES = 2 ** 30;

/** Where each plane lies in a tile, and how to fill it. Steps ask for the planes that they need. */
export class TileFormat {
  /** Of a plane of two bits a row, with its gap. */
  readonly itemPlaneBytes: number;
  /** The partners in the order of their rows, in which columns are quickest to read. */
  readonly ascending: Int32Array;
  private fixedBytes = HEADER_BYTES;
  private readonly present: number;
  private readonly members: number;
  private readonly runs: number;
  private readonly planes: Planes = { bytes: [], words: [], items: [], placeOf: () => 0 };
  private places = 1;
  private sizeKinds = 1;
  private readonly rangedPlanes: { offset: number; extremes: number }[] = [];
  private readonly choicePlanes: { offset: number; sizes: number }[] = [];
  private readonly parts: { offset: number; write: (address: number, rows: Int32Array) => void }[] = [];
  private readonly postings: Postings[] = [];
  private readonly staging: Region;
  private packed: PackedRows | undefined;
  private plan: number | undefined;

  /** `partners` are all the rows that will ever be laid out. */
  constructor(
    readonly kernel: Kernel,
    readonly tileRows: number,
    readonly partners: Int32Array,
    readonly rowLimit: number,
    /** Whether each tile is scanned by only some queries of a batch. */
    readonly isPassing = false,
  ) {
    this.ascending = partners.toSorted();
    this.staging = new Region(kernel);
    this.itemPlaneBytes = tileRows / 4 + GAP_BYTES;
    this.present = this.reserve(tileRows);
    this.members = this.reserve(4 * tileRows);
    this.runs = this.reserve((tileRows / TALLY_ROWS) * 2);
  }

  addBytePlane(valueOf: (row: number) => number): number {
    const offset = this.reserve(this.tileRows);
    this.planes.bytes.push({ offset, valueOf });
    return offset;
  }

  addWordPlane(valueOf: (row: number) => number): number {
    const offset = this.reserve(2 * this.tileRows);
    this.planes.words.push({ offset, valueOf });
    return offset;
  }

  /** A word plane with its least and greatest word, by which whole tiles are skipped. */
  addRangedPlane(valueOf: (row: number) => number): { offset: number; extremes: number } {
    const plane = { offset: this.addWordPlane(valueOf), extremes: this.reserve(0) };
    this.rangedPlanes.push(plane);
    return plane;
  }

  addItemPlanes(sets: ItemSets, planeOf: Int32Array, count: number): number {
    const offset = this.reserve(count * this.itemPlaneBytes);
    this.planes.items.push({ offset, sets, planeOf });
    return offset;
  }

  /** A plane by which a tally step always chooses its first table. */
  addFirstChoices(): number {
    return this.reserve((this.tileRows / TALLY_ROWS) * 2);
  }

  /**
   * Sorts the rows of each tile by a list's size, and adds the plane by which a tally step chooses its tables.
   * Refuses where earlier lists have left too little order to share.
   */
  addChoicesBySize(sizes: number, sizeOf: (row: number) => number): number | undefined {
    const kindBySize = Uint8Array.from({ length: TABLES }, (_, size) =>
      size ? 1 + Math.round(Math.log(size) / Math.log(SIZE_STEP)) : 0,
    );
    const kindOf = (row: number): number => kindBySize[Math.min(TABLES - 1, sizeOf(row))];
    const rowsOfKind = new Int32Array(kindBySize[TABLES - 1] + 1);
    for (let i = 0; i < this.partners.length; i++) rowsOfKind[kindOf(this.ascending[i])]++;
    const kinds = rowsOfKind.subarray(1).filter((count) => count > this.partners.length / 50).length || 1;
    const base = rowsOfKind.findLastIndex((count) => count > 0) + 1 || 1;
    if (this.sizeKinds * kinds > MOST_SIZE_KINDS || this.places * base > MOST_PLACES) return undefined;

    this.sizeKinds *= kinds;
    this.thenSortBy(base, kindOf);
    const offset = this.addFirstChoices();
    this.choicePlanes.push({ offset, sizes });
    return offset;
  }

  /** Sorts the rows of a tile that are alike so far by a number below `base`, if the order has room for it. */
  thenSortBy(base: number, digitOf: (row: number) => number): void {
    if (this.places * base > MOST_PLACES) return;
    const { placeOf } = this.planes;
    this.places *= base;
    // Back and forth, so that rows are alike across each boundary of the earlier order too.
    this.planes.placeOf = (row) => {
      const place = placeOf(row);
      return place * base + (place & 1 ? base - 1 - digitOf(row) : digitOf(row));
    };
  }

  /** Bytes that their step lays out itself. */
  addPart(byteCount: number, write: (address: number, rows: Int32Array) => void): number {
    const offset = this.reserve(byteCount);
    this.parts.push({ offset, write });
    return offset;
  }

  addPostings(sets: ItemSets): number {
    const header = this.reserve(0);
    this.postings.push(new Postings(sets, header));
    return header;
  }

  /** See `PackedRows.deal`. No plane can be added after this. */
  deal(groupOf: Int16Array, isWanted: Uint8Array): TileRows[][] {
    return (this.packed ??= new PackedRows(this.planes, this.ascending)).deal(groupOf, isWanted, this.tileRows);
  }

  byteCount({ rows }: TileRows): number {
    return this.postings.reduce((bytes, postings) => bytes + postings.byteCount(rows), this.fixedBytes);
  }

  write(tile: number, { rows, records }: TileRows): void {
    const { kernel } = this;
    const plan = (this.plan ??= this.writePlan());
    const staged = this.staging.take(records.byteLength);
    const { bytes, words } = kernel;
    words.set(records, staged >>> 2);
    words[(tile + LAYOUT.TILE_ROWS) >>> 2] = rows.length;
    words[(tile + LAYOUT.TILE_PRESENT) >>> 2] = this.present;
    words[(tile + LAYOUT.TILE_MEMBERS) >>> 2] = this.members;
    words[(tile + LAYOUT.TILE_RUNS) >>> 2] = this.runs;
    kernel.exports.unpack(plan, staged, rows.length, tile, HEADER_BYTES);

    bytes.fill(255, tile + this.present, tile + this.present + rows.length);
    for (const { offset, extremes } of this.rangedPlanes)
      writeExtremes(kernel, tile + offset, rows.length, tile + extremes);
    for (const { offset, sizes } of this.choicePlanes) writeChoices(kernel, tile + sizes, rows.length, tile + offset);
    const choices = this.choicePlanes.map(({ offset }) => tile + offset);
    writeRuns(kernel, choices, rows.length, tile + this.runs);
    for (const { offset, write } of this.parts) write(tile + offset, rows);
    let end = this.fixedBytes;
    for (const postings of this.postings) end = postings.write(kernel, tile, end, rows);
  }

  /** As kernel/unpack.ts reads it. */
  private writePlan(): number {
    const runs = [this.planes.bytes, this.planes.words, this.planes.items].map((planes) =>
      planes.map(({ offset }) => offset),
    );
    let end = 4 * (2 + runs.length);
    const plan = [this.fixedBytes, this.itemPlaneBytes, ...runs.map((run) => (end += 4 * run.length)), ...runs.flat()];
    const address = this.kernel.allocate(4 * plan.length);
    this.kernel.words.set(plan, address >>> 2);
    return address;
  }

  private reserve(byteCount: number): number {
    const offset = this.fixedBytes;
    this.fixedBytes += Math.ceil(byteCount / GAP_BYTES) * GAP_BYTES + GAP_BYTES;
    return offset;
  }
}

/** A row with no items shares none, so any table is right for it. */
function writeChoices({ bytes, halfWords }: Kernel, sizes: number, count: number, plane: number): void {
  for (let from = 0; from < count; from += TALLY_ROWS) {
    let shortest = TABLES - 1;
    for (let at = sizes + from; at < sizes + from + TALLY_ROWS; at++)
      if (bytes[at] < shortest && bytes[at] > 0) shortest = bytes[at];
    halfWords[(plane >>> 1) + from / TALLY_ROWS] = shortest * TABLE_BYTES;
  }
}

/** The last run takes in the padding. */
function writeRuns({ halfWords }: Kernel, choicePlanes: readonly number[], count: number, runs: number): void {
  let next = runs >>> 1;
  for (let at = 1; at * TALLY_ROWS < count; at++) {
    if (choicePlanes.some((plane) => halfWords[(plane >>> 1) + at] !== halfWords[(plane >>> 1) + at - 1]))
      halfWords[next++] = at * TALLY_ROWS;
  }
  halfWords[next] = Math.ceil(count / LAYOUT.BLOCK_ROWS) * LAYOUT.BLOCK_ROWS;
}

function writeExtremes({ halfWords }: Kernel, plane: number, count: number, address: number): void {
  let [least, most] = [0xffff, 0];
  for (let at = plane >>> 1; at < (plane >>> 1) + count; at++) {
    least = Math.min(least, halfWords[at]);
    most = Math.max(most, halfWords[at]);
  }
  halfWords[address >>> 1] = least;
  halfWords[(address >>> 1) + 1] = most;
}
