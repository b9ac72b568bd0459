import { distance } from 'fastest-levenshtein';
import type { AddSimilarities } from '../comparators/comparator.js';
import { isMissing } from '../comparators/encoded.js';
import { cellText } from '../core/cell.js';
import { isSameColumn } from '../core/column-name.js';
import { similaritiesOf } from '../scoring/scorer.js';
import type { EncodedInput } from '../snapshot/encoded-input.js';
import type { ViewedField } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { readNumber } from '../values/number.js';
import { paddedWords } from '../values/words.js';
import type { Pairs } from './candidates.js';
import type { Records } from './records.js';

/** A similarity's level is the number of these that it reaches. */
const CUTS = [0.2, 0.4, 0.6, 0.8, 1 - 1e-9];
export const LEVELS = CUTS.length + 1;
export const EQUAL = LEVELS - 1;
/** The level of a pair in which a value is missing. It is evidence of nothing. */
export const BLANK = LEVELS;
/** In longer texts, a typing error changes few of the grams. */
const LONGEST_SPELT = 32;
/** Any two short words are a few edits apart. */
const LEAST_SPELLING = 0.6;
/** The similarity of an initial, or another start of a text, to the whole. */
const ABBREVIATED = 0.5;
const BATCH = 64;
/** Such as `$12` or `12.50`. */
const PRICE = /^\p{Sc}|\p{Sc}$|^[\d,. ]*\d[.,](?!0$)\d\d?$/u;

/** How two records compare in one column, or in one field of the model. */
export class Comparison {
  /** By record: the share of the filled records that have its value. */
  readonly shares: Float64Array;
  /** By record; undefined for a blank. */
  private readonly spellings: (string | undefined)[];
  /** Set for a column of prices, which are alike by their ratio and not by their digits. */
  private readonly prices: Float64Array | undefined;
  private readonly similarities: AddSimilarities[];
  private readonly wholes: AddSimilarities[];
  private readonly isText: boolean;
  /** Whether the model singles it out, beside a text over the whole row. */
  readonly isKey: boolean;

  /**
   * The `fields` all read the same columns: the most alike of them counts, and the first says what is blank. `readers`
   * are the model's fields that read those columns, the widest first.
   */
  constructor(
    private readonly records: Records,
    fields: InputField[],
    readers: InputField[],
  ) {
    const [{ inputs, viewed }] = fields;
    const values = inputs.map((input) => input.values());
    const texts = records.rows.map(([row], record) => {
      const operand = Number(record >= records.lefts);
      if (isMissing(values[operand], row)) return undefined;
      // Spelling out a vector would be slow, and would only show that it is the record's own.
      return viewed.field.compare === 'vector' ? `${record}` : inputs[operand].cellsAt(row).map(cellText).join(' ');
    });
    this.isKey = readers.length > 1;
    this.wholes = readers
      .slice(1)
      .flatMap((reader) => (liesIn(reader, fields[0]) ? [] : similaritiesOf(reader.viewed)));
    this.isText = viewed.field.compare === 'text';
    this.prices = this.isText && fields.length === 1 ? pricesIn(texts) : undefined;
    this.similarities = this.prices ? [] : fields.map((field) => similaritiesOf(field.viewed));

    const spelt = new Map([...new Set(texts)].map((text) => [text, text && paddedWords(text).trim()]));
    this.spellings = texts.map((text, record) => (this.prices && !this.prices[record] ? undefined : spelt.get(text)));
    const holders = new Map<string | undefined, number>();
    for (const spelling of this.spellings) holders.set(spelling, (holders.get(spelling) ?? 0) + 1);
    const filled = records.count - (holders.get(undefined) ?? 0);
    this.shares = Float64Array.from(this.spellings, (spelling) => holders.get(spelling)! / filled);
  }

  isFilled(record: number): boolean {
    return this.spellings[record] !== undefined;
  }

  /** Quickest where pairs with one `from` stand together. */
  levelsOf({ from, to }: Pairs): Uint8Array {
    const { records, spellings } = this;
    const levels = new Uint8Array(from.length).fill(BLANK);
    const [partners, sums] = [new Int32Array(BATCH), new Float64Array(BATCH)];
    for (let start = 0, end = 0; start < from.length; start = end) {
      const owner = from[start];
      for (; from[end] === owner && end - start < BATCH; end++) partners[end - start] = records.rowOf(to[end]);
      if (spellings[owner] === undefined) continue;
      for (let at = start; at < end; at++)
        if (spellings[to[at]] !== undefined) levels[at] = levelOf(this.similarityAsWritten(owner, to[at]));
      for (const add of this.similarities) {
        add(records.rowOf(owner), partners, end - start, 1, sums.fill(0, 0, end - start));
        for (let at = start; at < end; at++) levels[at] = Math.max(levels[at], levelOf(sums[at - start]));
      }
      // A first and a last name that have changed places still make the same whole.
      for (const add of this.wholes) {
        add(records.rowOf(owner), partners, end - start, 1, sums.fill(0, 0, end - start));
        for (let at = start; at < end; at++)
          if (levelOf(sums[at - start]) === EQUAL) levels[at] = Math.max(levels[at], EQUAL - 1);
      }
    }
    return levels;
  }

  private similarityAsWritten(one: number, other: number): number {
    const { prices, spellings } = this;
    if (prices) return Math.min(prices[one] / prices[other], prices[other] / prices[one]);
    const [a, b] = [spellings[one]!, spellings[other]!];
    const [shorter, longer] = [Math.min(a.length, b.length), Math.max(a.length, b.length)];
    if (!this.isText || longer > LONGEST_SPELT || shorter === 0) return 0;
    const similarity = a === b ? 1 : shorter < LEAST_SPELLING * longer ? 0 : 1 - distance(a, b) / longer;
    if (similarity >= LEAST_SPELLING) return similarity;
    return a.startsWith(b) || b.startsWith(a) ? ABBREVIATED : 0;
  }
}

function pricesIn(texts: (string | undefined)[]): Float64Array | undefined {
  const filled = texts.filter((text) => text !== undefined);
  if (filled.filter((text) => PRICE.test(text)).length < filled.length / 3) return undefined;
  return Float64Array.from(texts, (text = '') => Math.abs(readNumber(text, '.') || readNumber(text, ',')));
}

function levelOf(similarity: number): number {
  let level = 0;
  while (level < CUTS.length && similarity >= CUTS[level]) level++;
  return level;
}

interface InputField {
  viewed: ViewedField;
  inputs: EncodedInput[];
}

/** One for each field of `byColumn`, which splits the model's texts by column, and one for each other field of the model. */
export function comparisonsOf(records: Records, byColumn: Snapshot): Comparison[] {
  const ofModel = fieldsOf(records.snapshot).filter(({ viewed }) => viewed.field.compare !== 'boost');
  const typed = ofModel.filter(({ viewed }) => viewed.field.compare !== 'text');
  const groups: InputField[][] = [];
  for (const field of [...fieldsOf(byColumn), ...typed]) {
    const group = groups.find(([first]) => liesIn(first, field) && liesIn(field, first));
    if (group) group.push(field);
    else groups.push([field]);
  }
  const widestFirst = ofModel.toSorted((a, b) => b.viewed.field.column.length - a.viewed.field.column.length);
  const readersOf = ([field]: InputField[]): InputField[] => widestFirst.filter((other) => liesIn(field, other));
  return groups.map((group) => new Comparison(records, group, readersOf(group)));
}

function fieldsOf(snapshot: Snapshot): InputField[] {
  return snapshot.view('left').fields.map((viewed, index) => ({ viewed, inputs: snapshot.encoded.fields[index] }));
}

function liesIn({ viewed: inner }: InputField, { viewed: outer }: InputField): boolean {
  return (['column', 'against'] as const).every((key) =>
    inner.field[key].every((name) => outer.field[key].some((other) => isSameColumn(name, other))),
  );
}
