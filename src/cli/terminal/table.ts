import widthOf from 'string-width';
import { terminalText } from '../../core/terminal-text.js';

/** Lines with their columns aligned, safe for a terminal. A header that starts with `>` aligns its column right. */
export function tableLines(header: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const names = header.map((name) => name.replace(/^>/, ''));
  const lines = (names.some(Boolean) ? [names, ...rows] : rows).map((row) => row.map(terminalText));
  const widths = header.map((_, i) => lines.reduce((widest, row) => Math.max(widest, widthOf(row[i] ?? '')), 0));
  const aligned = (cell: string, i: number): string => {
    const padding = ' '.repeat(widths[i] - widthOf(cell));
    return header[i].startsWith('>') ? padding + cell : cell + padding;
  };
  return lines.map((row) => row.map(aligned).join('  ').trimEnd());
}

export function shortened(text: string, width: number): string {
  let kept = '';
  let used = 0;
  for (const { segment } of new Intl.Segmenter().segment(text)) {
    used += widthOf(segment);
    if (used < width) kept += segment;
    else if (used > width) return `${kept.trimEnd()}…`;
  }
  return text;
}
