import widthOf from 'string-width';
import type { ResultColumn } from '../rows.js';

/** In characters. Longer text wraps. */
const WIDEST = { header: 28, value: 40, prose: 70 };
const MARGIN = 2;
const FILTER_BUTTON = 3;
const MOST_LINES = 6;

export function columnWidth({ name, kind }: ResultColumn, sample: string[]): number {
  const limit = kind === 'prose' ? WIDEST.prose : WIDEST.value;
  const texts = new Set(kind === 'score' ? [] : sample.map((text) => text.slice(0, limit)));
  const widest = Math.min(limit, Math.max(0, ...[...texts].map((text) => widthOf(text))));
  return Math.max(widest, Math.min(widthOf(name), WIDEST.header) + FILTER_BUTTON) + MARGIN;
}

/** About how many lines a text takes in a column. East Asian letters count twice. */
export function linesOf(text: string, width: number): number {
  const room = width - MARGIN;
  if (text.length * 2 <= room && !text.includes('\n')) return 1;
  const lengths = text
    .slice(0, MOST_LINES * width)
    .replace(/[\u2e80-\ud7af]/g, '  ')
    .split('\n')
    .map((line) => line.length);
  return Math.min(
    MOST_LINES,
    lengths.reduce((lines, length) => lines + Math.max(1, Math.ceil(length / room)), 0),
  );
}
