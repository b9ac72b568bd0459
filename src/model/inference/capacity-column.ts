import type { Column } from '../../core/column.js';
import { blankTest } from '../../values/blank.js';
import { readCapacity } from '../../values/capacity.js';
import { mentions, plainWords } from './phrases.js';

/** Larger numbers under such a header are more often distances, hours or amounts. */
const LARGEST_LIKELY = 50;
/** "How many years" and "max km" count no partners. */
const UNIT = /\b(?:years?|months?|weeks?|days?|hours?|minutes?|km|miles?|age)\b/;

/** The columns that seem to say how many partners each node can take. */
export function capacityColumns(columns: ReadonlyMap<string, Column>, missing: readonly string[]): string[] {
  const isBlank = blankTest(missing);
  const seemsOne = ([name, { values }]: [string, Column]): boolean => {
    const words = plainWords(name);
    if (!mentions(words, 'capacity') || mentions(words, 'age') || UNIT.test(words)) return false;
    const filled = values.filter((cell) => !isBlank(cell));
    return filled.length > 0 && filled.every((cell) => readCapacity(cell, 'max') <= LARGEST_LIKELY);
  };
  return [...columns].filter(seemsOne).map(([name]) => name);
}
