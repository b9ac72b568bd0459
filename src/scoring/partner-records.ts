import type { Codes, Points, Sets, Values } from '../comparators/encoded.js';
import type { SideView, ViewedField } from '../snapshot/side-view.js';

/** The columns of fewer partners than this stay in the cache anyway. */
const CACHED_ROWS = 8192;
const WIDEST_POINT = 3;

/** Texts and vectors are runs of whole cache lines already. */
function isSmall(values: Values): boolean {
  if (values.shape === 'point') return values.width <= WIDEST_POINT;
  return values.shape === 'code' || values.weights.length === 0;
}

/** Words of a record, and the column of a batch that they are copied to. */
interface Part {
  offset: number;
  width: number;
  batch: Int32Array;
}

/**
 * Each partner's values side by side. A search scores scattered partners, and in columns each field of each would miss the
 * cache, which costs far more than the arithmetic. `gather` copies some records into small columns for the comparators.
 */
export class PartnerRecords {
  private readonly stride: number;
  private readonly records: Int32Array;
  private readonly parts: Part[] = [];
  private readonly batches = new Map<Values, Values>();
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
    private readonly batchSize: number,
  ) {
    const sets = columns.filter((values) => values.shape === 'set');
    const itemCounts = new Int32Array(rows);
    for (const { spans } of sets)
      for (let row = 0; row < rows; row++) itemCounts[row] += spans[2 * row + 1] - spans[2 * row];
    // Items follow their record's other values where they fit, which is for nine rows in ten.
    const itemRoom = itemCounts.toSorted()[Math.floor(0.9 * rows)];
    const fixed = columns.reduce((words, values) => words + widthOf(values), 0);
    this.stride = fixed + itemRoom;
    const overflow = itemCounts.reduce((words, count) => (count > itemRoom ? words + count : words), 0);
    this.records = new Int32Array(rows * this.stride + overflow);

    let end = rows * this.stride;
    const itemPlaces = itemCounts.map((count, row) =>
      count > itemRoom ? (end += count) - count : row * this.stride + fixed,
    );
    for (const values of columns) {
      this.batches.set(values, values.shape === 'set' ? this.addSets(values, itemPlaces) : this.addColumn(values));
    }
  }

  /** The field as it reads the gathered partners, by their places in the batch; or undefined if it is not in the records. */
  gathered({ field, directions }: ViewedField): ViewedField | undefined {
    if (!directions.every(({ theirs }) => this.batches.has(theirs))) return undefined;
    return {
      field,
      directions: directions.map((operands) => ({ ...operands, theirs: this.batches.get(operands.theirs)! })),
    };
  }

  gather(partners: Int32Array, count: number): void {
    const { records, stride } = this;
    // A loop that stores nothing lets the processor wait for many cache lines at once.
    let fetched = 0;
    for (let i = 0; i < count; i++)
      fetched |= records[partners[i] * stride] | records[partners[i] * stride + stride - 1];
    this.fetched = fetched;
    for (const { offset, width, batch } of this.parts) {
      if (width === 1) for (let i = 0; i < count; i++) batch[i] = records[partners[i] * stride + offset];
      else {
        for (let word = 0; word < width; word += 2) {
          for (let i = 0; i < count; i++) {
            const at = partners[i] * stride + offset + word;
            batch[i * width + word] = records[at];
            batch[i * width + word + 1] = records[at + 1];
          }
        }
      }
    }
  }

  private addPart(width: number): Part {
    const last = this.parts.at(-1);
    const part = { offset: last ? last.offset + last.width : 0, width, batch: new Int32Array(width * this.batchSize) };
    this.parts.push(part);
    return part;
  }

  private addColumn(values: Codes | Points): Values {
    const { records, stride } = this;
    const { offset, width, batch } = this.addPart(widthOf(values));
    const { buffer, byteOffset } = values.shape === 'code' ? values.codes : values.coordinates;
    const words = new Int32Array(buffer, byteOffset, width * this.rows);
    for (let row = 0; row < this.rows; row++) {
      for (let word = 0; word < width; word++) records[row * stride + offset + word] = words[row * width + word];
    }
    return values.shape === 'code'
      ? { ...values, codes: batch }
      : { ...values, coordinates: new Float64Array(batch.buffer) };
  }

  private addSets(values: Sets, itemPlaces: Int32Array): Values {
    const { records, stride } = this;
    const { spans, items } = values;
    const { offset, batch } = this.addPart(2);
    for (let row = 0; row < this.rows; row++) {
      let place = (records[row * stride + offset] = itemPlaces[row]);
      for (let at = spans[2 * row]; at < spans[2 * row + 1]; at++) records[place++] = items[at];
      records[row * stride + offset + 1] = itemPlaces[row] = place;
    }
    return { ...values, spans: batch, items: records };
  }
}

function widthOf(values: Values): number {
  return values.shape === 'code' ? 1 : values.shape === 'set' ? 2 : 2 * values.width;
}
