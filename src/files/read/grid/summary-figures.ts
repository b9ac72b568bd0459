import { cellText } from '../../../core/cell.js';
import type { Column } from '../../../core/column.js';
import type { Steps } from '../../../core/long-work/steps.js';
import type { Summary } from './summary-words.js';

const FIGURE = /^[$€£¥ ]*(-?\d[\d.,' \u00a0\u202f]*)\D{0,12}$/;

/** A number as it reads with a decimal point, and with a decimal comma. How a column spells them is not known yet. */
export function figuresOf(text: string): string[] {
  const digits = FIGURE.exec(text)?.[1];
  return digits ? [digits.replace(/[^-\d.]/g, ''), digits.replace(/[^-\d,]/g, '').replace(',', '.')] : [];
}

/**
 * The summaries of a column that a figure equals, as far as its digits go, and `beyond` if it passes every value.
 * `counts` has the rows for each code.
 */
export function* summariesOf(text: string, column: Column, counts: Int32Array): Steps<(Summary | 'beyond')[]> {
  const found: (Summary | 'beyond')[] = [];
  const rows = counts.reduce((sum, count) => sum + count);
  for (const [reading, figure] of figuresOf(text).entries()) {
    const numbers = new Float64Array(rows);
    let size = 0;
    for (let code = 1; code < counts.length; code++) {
      const number = Number(figuresOf(cellText(column.values[code]))[reading]);
      if (!Number.isNaN(number)) numbers.fill(number, size, (size += counts[code]));
      if (code % 2048 === 0) yield;
    }
    const sorted = numbers.subarray(0, size).sort();
    const sum = size > 0 ? sorted.reduce((total, number) => total + number) : NaN;
    const median = (sorted[(size - 1) >> 1] + sorted[size >> 1]) / 2;
    const summaries = {
      sum,
      mean: sum / size,
      median,
      count: rows - counts[0],
      least: sorted[0],
      most: sorted[size - 1],
    };
    if (Number(figure) > summaries.most) found.push('beyond');
    const rounding = 0.5 / 10 ** (figure.split('.')[1]?.length ?? 0);
    for (const [summary, value] of Object.entries(summaries))
      if (Math.abs(value - Number(figure)) <= rounding + Math.abs(value) * 1e-9) found.push(summary as Summary);
  }
  return found;
}
