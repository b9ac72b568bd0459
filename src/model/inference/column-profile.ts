import { type Cell, cellNumbers, cellText, type JsonLiteral } from '../../core/cell.js';
import { hashNumbers } from '../../core/column.js';
import { normaliseCategory } from '../../values/category.js';
import type { Tally } from '../../values/tally.js';
import { hashText } from '../cell-hash.js';
import { wordsOf } from '../column-name.js';

const SAMPLE_CELLS = 2000;

/** What inference knows of a column, over both sides. Nothing in it depends on the order of the rows. */
export class ColumnProfile {
  /** The header, as `wordsOf` gives it. */
  readonly words: string;
  readonly filledRows: number;
  /** The number of values that differ as categories; in a large column, as typed. */
  readonly distinct: number;
  /** Trimmed and sorted. The counts are whole numbers in proportion to the rows that each cell stands for. */
  readonly sample: Tally;

  constructor(
    readonly name: string,
    tallies: Tally[],
  ) {
    const cells = tallies.flat();
    this.words = wordsOf(name);
    this.filledRows = cells.reduce((sum, [, count]) => sum + count, 0);
    const isSmall = cells.length <= SAMPLE_CELLS;
    const texts = (tidy: (text: string) => string): Set<string> => new Set(cells.map(([cell]) => tidy(cellText(cell))));
    if (isSmall) this.distinct = texts(normaliseCategory).size;
    else this.distinct = tallies.length === 1 ? cells.length : texts(String).size;
    this.sample = (isSmall ? cells : draw(cells, this.filledRows))
      .map(([cell, count]) => [typeof cell === 'string' ? cell.trim() : spelled(cell), count] as const)
      .sort(([a], [b]) => (cellText(a) < cellText(b) ? -1 : Number(cellText(a) > cellText(b))));
  }

  /** The mean of a measure over the filled rows; for a test, the share that pass it. */
  mean(measure: (text: string, cell: Cell) => number | boolean): number {
    let sum = 0;
    let rows = 0;
    for (const [cell, count] of this.sample) {
      sum += Number(measure(cellText(cell), cell)) * count;
      rows += count;
    }
    return sum / rows;
  }

  /** Whether the cells are of a kind, allowing for a few slips; in a handful of rows, for one. */
  mostly(test: (text: string, cell: Cell) => boolean): boolean {
    const rows = this.sample.reduce((sum, [, count]) => sum + count, 0);
    let spareRows = rows * (1 - Math.max(0.66, Math.min(0.8, 0.99 - 1 / this.filledRows))) + 1e-9;
    return rows > 0 && this.sample.every(([cell, count]) => test(cellText(cell), cell) || (spareRows -= count) >= 0);
  }

  /** From near 0, where a few values repeat, to 1, where no two rows agree. */
  get uniqueness(): number {
    return this.distinct / this.filledRows;
  }
}

/** So that an array's numbers are spelled only once. */
function spelled(cell: JsonLiteral): JsonLiteral {
  return cell.numbers ? { json: cell.json, numbers: cell.numbers } : cell;
}

function hashOf(cell: Cell): number {
  const numbers = cellNumbers(cell);
  return numbers ? hashNumbers(numbers, 1) : hashText(cellText(cell));
}

/** Keeps every common cell, and rare ones by their hash, with a chance in proportion to their rows. */
function draw(cells: Tally, filledRows: number): Tally {
  const step = Math.floor(filledRows / SAMPLE_CELLS);
  return cells
    .filter(([cell, count]) => count >= step || (hashOf(cell) >>> 0) % step < count)
    .map(([cell, count]) => [cell, Math.max(count, step)]);
}

export function countWords(text: string): number {
  // Chinese, Japanese and Thai put no spaces between words, which run to about two characters.
  const unspaced = text.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu)?.length ?? 0;
  return Math.max(text.split(/\s+/).length, Math.floor(unspaced / 2));
}
