import { LIMITS } from '../../core/limits.js';
import type { OnNote } from '../../core/notes.js';
import { csvSpeller } from '../csv-text.js';
import { type ListChunk, SCORE_UNIT } from '../../lists/chunk.js';
import { COPY_SLACK, PackedTexts } from './packed-texts.js';

const LIST_COLUMNS = ['reference_id', 'matched_reference_id', 'compatibility_score', 'rank'];

export interface ListEncoding {
  format: 'csv' | 'jsonl';
  ownerIds: readonly string[];
  partnerIds: readonly string[];
  /** The names of further columns, each a number from 0 to 1. */
  extraColumns?: readonly string[];
  /** Leaves text that a spreadsheet would run as it is. */
  verbatim?: boolean;
  onNote?: OnNote;
}

/** Small enough to stay in the processor's cache until it is written. */
const BUFFER_BYTES = 2 ** 18;
const SCORE_BYTES = '0.123456'.length;
const ZERO = 0x30;
/** The three digits of each number below 1,000, as the low bytes of a word. */
const DIGITS = Int32Array.from({ length: 1000 }, (_, n) => Buffer.from(String(n).padStart(3, '0')).readIntLE(0, 3));
const TRAILING_ZEROS = Uint8Array.from({ length: 1000 }, (_, n) =>
  n === 0 ? 3 : n % 100 === 0 ? 2 : n % 10 === 0 ? 1 : 0,
);

/** Turns lists into the bytes of CSV or JSON Lines. Every text is encoded once; a row is a few copies and a number. */
export class ListEncoder {
  readonly header: Uint8Array;
  private readonly owners: PackedTexts;
  private readonly partners: PackedTexts;
  private readonly ranks: PackedTexts;
  /** What comes before each extra column, then the end of a row. */
  private readonly joints: PackedTexts;
  private readonly buffer: Uint8Array;
  private readonly view: DataView;
  private filled = 0;

  constructor(encoding: ListEncoding) {
    const { format, ownerIds, partnerIds, extraColumns = [] } = encoding;
    const names = [...LIST_COLUMNS, ...extraColumns];
    const isCsv = format === 'csv';
    const spell = isCsv ? csvSpeller(encoding) : (text: string): string => JSON.stringify(text);
    const before = names.map((name, i) => (isCsv ? (i === 0 ? '' : ',') : `${i === 0 ? '{' : ','}${spell(name)}:`));
    const end = isCsv ? '\n' : '}\n';

    this.header = Buffer.from(isCsv ? names.map(spell).join(',') + end : '');
    this.partners = new PackedTexts(partnerIds.map((id) => spell(id) + before[2]));
    const sharesIds = isCsv && ownerIds === partnerIds;
    this.owners = sharesIds ? this.partners : new PackedTexts(ownerIds.map((id) => before[0] + spell(id) + before[1]));
    const afterRank = extraColumns.length === 0 ? end : '';
    this.ranks = new PackedTexts(Array.from({ length: LIMITS.topK }, (_, i) => `${before[3]}${i + 1}${afterRank}`));
    this.joints = new PackedTexts([...before.slice(LIST_COLUMNS.length), end]);

    const texts = this.owners.longest + this.partners.longest + this.ranks.longest;
    const longestRow = texts + (1 + extraColumns.length) * (SCORE_BYTES + this.joints.longest);
    this.buffer = new Uint8Array(BUFFER_BYTES + longestRow + COPY_SLACK);
    this.view = new DataView(this.buffer.buffer);
  }

  /** Each piece is overwritten by the next, so finish with it first. `extras` has an array for each extra column. */
  *encode(chunk: ListChunk, extras: readonly Float64Array[] = []): Iterable<Uint8Array> {
    const { offsets } = chunk;
    for (let list = 0; list < chunk.owners.length; list++) {
      for (let entry = offsets[list]; entry < offsets[list + 1];) {
        entry = this.writeRows(chunk, extras, list, entry);
        if (this.filled >= BUFFER_BYTES) yield this.take();
      }
    }
    if (this.filled > 0) yield this.take();
  }

  /** Writes from `entry` until the list ends or the buffer is full, and returns the first entry left. */
  private writeRows(chunk: ListChunk, extras: readonly Float64Array[], list: number, entry: number): number {
    const { view, owners, partners, ranks } = this;
    const owner = chunk.owners[list];
    const first = chunk.offsets[list];
    const end = chunk.offsets[list + 1];
    let at = this.filled;
    for (; entry < end && at < BUFFER_BYTES; entry++) {
      at = owners.copy(owner, view, at);
      at = partners.copy(chunk.partners[entry], view, at);
      at = writeMillionths(chunk.scores[entry], view, at);
      at = ranks.copy(entry - first, view, at);
      if (extras.length > 0) at = this.writeExtras(extras, entry, at);
    }
    this.filled = at;
    return entry;
  }

  private writeExtras(extras: readonly Float64Array[], entry: number, at: number): number {
    const { view, joints } = this;
    for (let i = 0; i < extras.length; i++)
      at = writeMillionths(Math.round(extras[i][entry] * SCORE_UNIT), view, joints.copy(i, view, at));
    return joints.copy(extras.length, view, at);
  }

  private take(): Uint8Array {
    const piece = this.buffer.subarray(0, this.filled);
    this.filled = 0;
    return piece;
  }
}

/** Writes 0, 1, or a fraction with no zeros at its end. */
function writeMillionths(value: number, view: DataView, at: number): number {
  if (value <= 0 || value >= SCORE_UNIT) {
    view.setUint8(at, value <= 0 ? ZERO : ZERO + 1);
    return at + 1;
  }
  const high = (value / 1000) | 0;
  const low = value - high * 1000;
  view.setUint16(at, 0x302e);
  view.setInt32(at + 2, DIGITS[high], true);
  view.setInt32(at + 5, DIGITS[low], true);
  return at + SCORE_BYTES - (low === 0 ? 3 + TRAILING_ZEROS[high] : TRAILING_ZEROS[low]);
}
