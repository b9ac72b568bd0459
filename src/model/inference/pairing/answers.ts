import { cellText } from '../../../core/cell.js';
import { fitListSpelling } from '../../../values/list-spelling.js';
import { readList } from '../../../values/list.js';
import type { JudgedColumn } from '../judge-column.js';
import { isOnly, plainWords, stemsOf } from '../phrases.js';
import { amountIn } from '../recognise-number.js';
import { isScale } from '../scales.js';

/** Enough to know a column by, and few enough to compare hundreds of columns with hundreds. */
const MOST_WORDS = 300;
const MOST_TEXTS = 400;
const MOST_SHORT_CHOICES = 7;

/** How often each option or word was given. */
export type Counts = Map<string, number>;

export type Kind = 'options' | 'text' | 'scale' | 'number' | 'date' | 'vector';

/** What one side answered to one question. Each view of it is made when it is first needed. */
export class Answers {
  readonly kind: Kind;
  /** The mean length of an answer. */
  readonly length: number;
  /** Whether each person picked one of a few options. */
  readonly isShortChoice: boolean;
  private ofOptions?: Counts;
  private ofWords?: Counts;
  private areBands?: boolean;
  private ofRange?: [low: number, high: number];

  constructor(private readonly column: JudgedColumn) {
    const { compare, levels } = column.verdict;
    this.length = column.profile.mean((text) => text.length);
    this.isShortChoice = compare === 'category' && column.profile.distinct <= MOST_SHORT_CHOICES;
    if (levels || isScale(column.profile)) this.kind = 'scale';
    else this.kind = compare === undefined || compare === 'category' || compare === 'list' ? 'options' : compare;
  }

  /** The boxes that were ticked, or the labels that were typed. */
  get options(): Counts {
    if (this.ofOptions) return this.ofOptions;
    const { sample } = this.column.profile;
    const spelling = fitListSpelling(sample);
    const counts = count(sample.map(([cell, rows]) => [readList(cell, spelling), rows]));
    return (this.ofOptions = new Map([...counts].filter(([option]) => !isOnly(plainWords(option), 'other'))));
  }

  get words(): Counts {
    if (this.ofWords) return this.ofWords;
    const { sample } = this.column.profile;
    const step = Math.ceil(sample.length / MOST_TEXTS);
    const counts = count(
      sample.filter((_, at) => at % step === 0).map(([cell, rows]) => [stemsOf(cellText(cell)), rows]),
    );
    return (this.ofWords = new Map([...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_WORDS)));
  }

  /** Whether the numbers are bands that belong to a subject, as `25-34` and `3-5 years` do, and `1-2` does not. */
  get areTellingBands(): boolean {
    return (this.areBands ??= this.column.profile.mostly((_, cell) => {
      const amount = amountIn(cell);
      return amount !== undefined && amount.low < amount.high && (amount.unit !== undefined || amount.high > 10);
    }));
  }

  /** Where the numbers lie, without the highest and the lowest tenth. */
  get range(): [low: number, high: number] {
    if (this.ofRange) return this.ofRange;
    const numbers = Float64Array.from(this.column.profile.sample, ([cell]) => amountIn(cell)?.typical ?? NaN);
    const sorted = numbers.filter(Number.isFinite).sort();
    const tenth = Math.floor(sorted.length / 10);
    return (this.ofRange = [sorted[tenth], sorted[sorted.length - 1 - tenth]]);
  }
}

function count(cells: [parts: Iterable<string>, rows: number][]): Counts {
  const counts: Counts = new Map();
  for (const [parts, rows] of cells) for (const part of parts) counts.set(part, (counts.get(part) ?? 0) + rows);
  return counts;
}

/** How many options both have, and the share of each one's answers that those make up. */
export function sharedOptions(a: Counts, b: Counts): { shared: number; shares: [number, number] } {
  let [shared, inA, inB, allA, allB] = [0, 0, 0, 0, 0];
  for (const rows of b.values()) allB += rows;
  for (const [option, rows] of a) {
    allA += rows;
    const theirs = b.get(option);
    if (theirs === undefined) continue;
    shared++;
    inA += rows;
    inB += theirs;
  }
  return { shared, shares: [inA / allA || 0, inB / allB || 0] };
}

export function cosine(a: Counts, b: Counts): number {
  const dot = (first: Counts, second: Counts): number => {
    let sum = 0;
    for (const [word, rows] of first) sum += rows * (second.get(word) ?? 0);
    return sum;
  };
  const shared = dot(a, b);
  return shared && shared / Math.sqrt(dot(a, a) * dot(b, b));
}
