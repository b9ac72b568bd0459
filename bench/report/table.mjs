import { verdictOf } from './findings.mjs';

const HEADER = ['Work', 'Measure', 'matchloom', 'Beside', 'Ratio', 'Target', 'Result'];

export function amount(value, unit) {
  const digits = value >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 };
  return `${value.toLocaleString('en', digits)}${unit ? ` ${unit}` : ''}`;
}

function targetOf({ beside, unit, atMost, atLeast }) {
  const limit = (value) => amount(value, beside === undefined ? unit : undefined);
  if (atMost === undefined) return atLeast === undefined ? '' : `≥ ${limit(atLeast)}`;
  return atLeast === undefined ? `≤ ${limit(atMost)}` : `${limit(atLeast)} to ${limit(atMost)}`;
}

/** Markdown, padded so that it reads in a terminal too. */
export function tableOf(figures) {
  const rows = figures.map((figure, at) => {
    const { work, measure, value, unit, beside } = figure;
    return [
      work === figures[at - 1]?.work ? '' : work,
      measure,
      amount(value, unit),
      beside ? `${beside.name}: ${amount(beside.value, unit)}` : '',
      beside ? amount(value / beside.value) : '',
      targetOf(figure),
      verdictOf(figure),
    ];
  });
  const widths = HEADER.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  return [HEADER, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`)
    .join('\n');
}
