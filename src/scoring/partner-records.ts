import type { Codes, Points, Sets, Values } from '../comparators/encoded.js';
import type { SideView, ViewedField } from '../snapshot/side-view.js';

/** The columns of fewer partners than this stay in the cache anyway. */
const CACHED_ROWS = 8192;
const WIDEST_POINT = 3;
const CACHE_LINE_WORDS = 16;
/** Longer lists are runs of whole cache lines wherever they lie. */
const MOST_ITEM_ROOM = 64;

/** Texts and vectors are runs of whole cache lines already. */
function isSmall(values: Values): boolean {
  if (values.shape === 'point') return values.width <= WIDEST_POINT;
  return values.shape === 'code' || values.weights.length === 0;
}

/**
 * Each partner's values side by side. A search scores scattered partners, and in columns each field of each would miss the
 * cache, which costs far more than the arithmetic. A comparator reads the records as a column of its own shape, with gaps:
 * it is given each partner's place in that column instead of its row.
 */
export class PartnerRecords {
  /** Words from one record to the next: a multiple of every column's width. */
  private readonly stride: number;
  private readonly records: Int32Array;
  private readonly spread = new Map<Values, Values>();
  /** For the columns of each width, the places of the partners last fetched. */
  private readonly batches: { width: number; places: Int32Array }[];
  /** Only so that the loads which fetch records are not optimised away. */
  fetched = 0;

  static for(view: SideView, batchSize: number): PartnerRecords | undefined {
    const columns = new Set(
      view.fields.flatMap(({ directions }) => directions.map(({ theirs }) => theirs)).filter(isSmall),
    );
    const rows = view.partnerHashes.length / 2;
    return rows > CACHED_ROWS && columns.size > 1 ? new PartnerRecords([...columns], rows, batchSize) : undefined;
  }

  private constructor(
    columns: readonly Values[],
    private readonly rows: number,
    batchSize: number,
  ) {
    const itemCounts = new Int32Array(rows);
    for (const { spans } of columns.filter((values) => values.shape === 'set'))
      for (let row = 0; row < rows; row++) itemCounts[row] += spans[2 * row + 1] - spans[2 * row];
    const widths = [...new Set(columns.map(widthOf))];
    this.batches = widths.map((width) => ({ width, places: new Int32Array(batchSize) }));

    // Items follow their record's other values where they fit, which is for nine rows in ten.
    const fixed = columns.reduce((words, values) => words + widthOf(values), 0);
    let stride = fixed + Math.min(MOST_ITEM_ROOM, itemCounts.toSorted()[Math.floor(0.9 * rows)]);
    while (widths.some((width) => stride % width !== 0)) stride++;
    this.stride = stride;
    const itemRoom = stride - fixed;
    const overflow = itemCounts.reduce((words, count) => (count > itemRoom ? words + count : words), 0);
    this.records = new Int32Array(rows * stride + overflow);

    let end = rows * stride;
    const itemPlaces = itemCounts.map((count, row) =>
      count > itemRoom ? (end += count) - count : row * stride + fixed,
    );
    let offset = 0;
    // Widest first, so that doubles start at even words.
    for (const values of columns.toSorted((a, b) => widthOf(b) - widthOf(a))) {
      const spread = values.shape === 'set' ? this.addSets(values, offset, itemPlaces) : this.addColumn(values, offset);
      this.spread.set(values, spread);
      offset += widthOf(values);
    }
  }

  /** The field as it reads the records, and where `fetch` leaves its places; or undefined if it is not in them. */
  reading({ field, directions }: ViewedField): { viewed: ViewedField; places: Int32Array } | undefined {
    if (!directions.every(({ theirs }) => this.spread.has(theirs))) return undefined;
    const spread = directions.map((operands) => ({ ...operands, theirs: this.spread.get(operands.theirs)! }));
    const { places } = this.batches.find(({ width }) => width === widthOf(directions[0].theirs))!;
    return { viewed: { field, directions: spread }, places };
  }

  /** Brings the partners' records into the cache, and notes their places. */
  fetch(partners: Int32Array, count: number): void {
    const { records, stride } = this;
    // A loop that stores nothing lets the processor wait for many cache lines at once.
    const middle = Math.min(CACHE_LINE_WORDS, stride - 1);
    let fetched = 0;
    for (let i = 0; i < count; i++) {
      const at = partners[i] * stride;
      fetched |= records[at] | records[at + middle] | records[at + stride - 1];
    }
    this.fetched = fetched;
    for (const { width, places } of this.batches) {
      const step = stride / width;
      for (let i = 0; i < count; i++) places[i] = Math.imul(partners[i], step);
    }
  }

  private addColumn(values: Codes | Points, offset: number): Values {
    const { records, stride, rows } = this;
    const width = widthOf(values);
    const { buffer, byteOffset } = values.shape === 'code' ? values.codes : values.coordinates;
    const words = new Int32Array(buffer, byteOffset, width * rows);
    for (let row = 0; row < rows; row++) {
      for (let word = 0; word < width; word++) records[row * stride + offset + word] = words[row * width + word];
    }
    return values.shape === 'code'
      ? { ...values, codes: records.subarray(offset) }
      : { ...values, coordinates: new Float64Array(records.buffer, 4 * offset, (rows * stride - offset) / 2) };
  }

  private addSets(values: Sets, offset: number, itemPlaces: Int32Array): Values {
    const { records, stride } = this;
    const { spans, items } = values;
    for (let row = 0; row < this.rows; row++) {
      let place = (records[row * stride + offset] = itemPlaces[row]);
      for (let at = spans[2 * row]; at < spans[2 * row + 1]; at++) records[place++] = items[at];
      records[row * stride + offset + 1] = itemPlaces[row] = place;
    }
    return { ...values, spans: records.subarray(offset), items: records };
  }
}

function widthOf(values: Values): number {
  return values.shape === 'code' ? 1 : values.shape === 'set' ? 2 : 2 * values.width;
}
