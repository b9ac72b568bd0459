import { terminalText } from '../../core/terminal-text.js';

const WIDE =
  /[\p{Emoji_Presentation}\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u{20000}-\u{3fffd}]/u;
const UNSEEN = /[\p{Mn}\p{Me}\p{Cf}]/u;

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
  for (const character of text) {
    used += widthOf(character);
    if (used < width) kept += character;
    else if (used > width) return `${kept.trimEnd()}…`;
  }
  return text;
}

function widthOf(text: string): number {
  let width = 0;
  for (const character of text)
    width += character < '\x7f' ? 1 : UNSEEN.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
  return width;
}
