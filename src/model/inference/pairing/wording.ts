import { mentions, plainWords, stemsOf, without } from '../phrases.js';
import { questionOf } from '../shared-columns.js';

/** A row of a grid, as survey tools name it: `How often? [Cooking]`, or `How often? - Cooking`. */
const GRID_ROW = /^(.+?)\s*\[([^[\]]+)\]$|^(.+) - (.+)$/s;
const LONGEST_HEADER = 500;

/** Two headers ask the same thing from here up. `Free on Monday evenings` and `Free on Friday evenings` do not. */
export const AGREEING = 0.8;

export interface Wording {
  words: Set<string>;
  /** Of a grid: the question above it, and this row's label. */
  grid?: { question: Set<string>; row: Set<string> };
  /** Whether it asks what someone does not want, or for a limit. */
  isContrary: boolean;
  /** How many of the form's headers hold each word. */
  uses: Map<string, number>;
}

/** The wording of each of a form's headers. */
export function wordingsOf(headers: string[]): Wording[] {
  const uses = new Map<string, number>();
  return headers.map((header) => {
    const text = questionOf(header).slice(0, LONGEST_HEADER);
    const words = stemsOf(text);
    for (const word of words) uses.set(word, (uses.get(word) ?? 0) + 1);
    const [question, row] = GRID_ROW.exec(text)?.slice(1).filter(Boolean).map(stemsOf) ?? [];
    return { words, grid: row && { question, row }, isContrary: mentions(plainWords(text), 'contrary'), uses };
  });
}

/** Whether the headers are sentences, and nearly all lack the small words of every language in the vocabulary. */
export function areInUnknownLanguage(headers: string[]): boolean {
  const sentences = headers.filter((header) => /[?？]/.test(header)).map(plainWords);
  const known = sentences.filter((words) => without(words, 'filler') !== words);
  return sentences.length >= 3 && known.length < sentences.length / 3;
}

/** From 0 to 1. A word that a form uses again and again says little of any one question. */
export function agreement(a: Wording, b: Wording): number {
  if (a.grid && b.grid) {
    const rows = dice(a.grid.row, b.grid.row);
    return rows < AGREEING ? 0 : AGREEING + (1 - AGREEING) * dice(a.grid.question, b.grid.question);
  }
  return dice(a.words, b.words, (word) => Math.max(a.uses.get(word) ?? 1, b.uses.get(word) ?? 1) ** -1);
}

function dice(a: Set<string>, b: Set<string>, weightOf: (word: string) => number = () => 1): number {
  const weigh = (words: string[]): number => words.reduce((sum, word) => sum + weightOf(word), 0);
  const shared = weigh([...a].filter((word) => b.has(word)));
  // Rounded, so that no sum's order decides a threshold.
  return shared && Math.round((2e6 * shared) / weigh([...a, ...b])) / 1e6;
}
