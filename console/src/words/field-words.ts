import type { Field } from '../api/shapes.js';
import { COMPARATOR_WORDS } from './model-words.js';

export const SCALE_WORDS = 'Close steps on a scale';

/** What a field looks for. Nobody would call ordered words numbers. */
export function lookedFor({ compare, levels }: Field): string {
  return compare === 'number' && levels ? SCALE_WORDS : COMPARATOR_WORDS[compare];
}
