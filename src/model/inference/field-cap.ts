import { type Cell, cellText } from '../../core/cell.js';
import { normaliseCategory } from '../../values/category.js';
import { readDate } from '../../values/date.js';
import { readNumber } from '../../values/number.js';
import { hashText, mixHash } from '../cell-hash.js';
import type { Candidate } from './candidates.js';
import { isYesOrNo } from './scales.js';

const MOST_FIELDS = 32;
const SAMPLE_ROWS = 1000;
const FEWEST_ROWS = 8;
const TRACKING_CORRELATION = 0.95;

/** A candidate's sampled values: ranks, for those that have an order, or else words. Undefined is blank. */
type Series = (number | string | undefined)[];

/** The candidates to drop so that 32 remain, each with its reason: those that track another, then the last in rank. */
export function overTheCap(candidates: Candidate[], isBlank: (cell: Cell) => boolean): Map<Candidate, string> {
  const dropped = new Map<Candidate, string>();
  if (candidates.length <= MOST_FIELDS) return dropped;

  const rows = sampleRows(candidates);
  const kept = new Map<Candidate, Series>();
  for (const candidate of ranked(candidates)) {
    if (kept.size === MOST_FIELDS) {
      dropped.set(candidate, `over ${MOST_FIELDS} fields, and says no more than those kept`);
      continue;
    }
    const series = seriesOf(candidate, rows, isBlank);
    const leader = [...kept].find(([, other]) => tracks(series, other))?.[0];
    if (leader) dropped.set(candidate, `over ${MOST_FIELDS} fields, and tracks "${leader.columns[0].shared[0].name}"`);
    else kept.set(candidate, series);
  }
  for (const candidate of [...dropped.keys()].slice(0, MOST_FIELDS - kept.size)) dropped.delete(candidate);
  return dropped;
}

/** Yes-or-no columns go last. One column of each numbered series comes before a second of any; then the fuller. */
function ranked(candidates: Candidate[]): Candidate[] {
  const seriesSizes = new Map<string, number>();
  return candidates
    .toSorted((a, b) => b.columns[0].profile.filledRows - a.columns[0].profile.filledRows)
    .map((candidate) => {
      const { profile } = candidate.columns[0];
      const series = profile.name.replace(/\d+|\[.*| - .*/gs, '');
      const place = seriesSizes.get(series) ?? 0;
      seriesSizes.set(series, place + 1);
      return { candidate, place, isFlag: profile.mostly(isYesOrNo) };
    })
    .sort((a, b) => Number(a.isFlag) - Number(b.isFlag) || a.place - b.place)
    .map(({ candidate }) => candidate);
}

/** Rows of the first side, chosen and ordered by their content, since even their ids may hang on the file's order. */
function sampleRows(candidates: Candidate[]): number[] {
  const { rows } = candidates[0].columns[0].shared[0];
  const hashes = new Int32Array(rows.length);
  for (const { columns } of candidates) {
    const { column } = columns[0].shared[0];
    const cellHashes = Int32Array.from(column.values, (cell) => hashText(cellText(cell)));
    for (let at = 0; at < rows.length; at++) hashes[at] = mixHash(hashes[at], cellHashes[column.codeAt(rows[at])]);
  }
  const order = rows.map((_, at) => at).sort((a, b) => hashes[a] - hashes[b]);
  return Array.from(order.subarray(0, SAMPLE_ROWS), (at) => rows[at]);
}

function seriesOf({ field, columns }: Candidate, rows: number[], isBlank: (cell: Cell) => boolean): Series {
  if (field.compare === 'geo') return [];
  const cells = rows.map((row) => columns[0].shared[0].column.get(row));
  if (field.compare === 'date')
    return ranksOfFuller(
      cells.map((cell) => readDate(cell, 'dmy')),
      cells.map((cell) => readDate(cell, 'mdy')),
    );
  if (field.compare === 'number' && !field.levels) {
    return ranksOfFuller(
      cells.map((cell) => readNumber(cell, '.')),
      cells.map((cell) => readNumber(cell, ',')),
    );
  }
  return cells.map((cell) => (isBlank(cell) ? undefined : normaliseCategory(cellText(cell))));
}

/** Of two readings of the same cells, ranks the one that reads more of them. */
function ranksOfFuller(first: number[], second: number[]): Series {
  const values = second.filter(Number.isFinite).length > first.filter(Number.isFinite).length ? second : first;
  const sorted = Float64Array.from(values.filter(Number.isFinite)).sort();
  const ranks = new Map(Array.from(sorted, (value, rank) => [value, rank]));
  return values.map((value) => ranks.get(value));
}

function tracks(a: Series, b: Series): boolean {
  const pairs = a.map((value, at) => [value, b[at]]).filter((pair) => !pair.includes(undefined));
  if (pairs.length < FEWEST_ROWS) return false;
  if (pairs[0].every((value) => typeof value === 'number'))
    return Math.abs(correlation(pairs as number[][])) >= TRACKING_CORRELATION;

  // Each value of one goes with one value of the other, and not merely because no value repeats.
  const [inA, inB] = [0, 1].map((side) => new Set(pairs.map((pair) => pair[side])).size);
  const together = new Set(pairs.map((pair) => pair.join('\n'))).size;
  const isCopy = pairs.every(([first, second]) => first === second);
  return isCopy || (together <= 1.1 * Math.min(inA, inB) && together <= pairs.length / 2);
}

function correlation(pairs: number[][]): number {
  const mean = (measure: (pair: number[]) => number): number =>
    pairs.reduce((sum, pair) => sum + measure(pair), 0) / pairs.length;
  const [meanA, meanB] = [mean(([a]) => a), mean(([, b]) => b)];
  const spread = Math.sqrt(mean(([a]) => (a - meanA) ** 2) * mean(([, b]) => (b - meanB) ** 2));
  return mean(([a, b]) => (a - meanA) * (b - meanB)) / spread;
}
