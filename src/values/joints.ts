// Tick boxes are exported with commas between the options, though an option may hold commas of its own.
// A joint is two neighbouring parts that belong to one option.
import { wideHash } from '../core/hash.js';
import { normaliseCategory } from './category.js';

/** Parts that stand together in this many different cells, and never apart, do not do so by chance. */
const FEWEST_CELLS = 3;
const LOWER_CASE_WORD = /^\s*\p{Ll}+(?![\p{L}\d])/u;
const END = '\0';

/** A hash, since a fit is stored and must hold no node's value. The parts are normalised. */
export function jointOf(before: string, after: string): number {
  return wideHash(`${before},${after}`);
}

/** `cells` are distinct, and split at their commas. */
export function fitJoints(cells: readonly (readonly [parts: string[], rows: number])[]): number[] {
  const followers = new Map<string, Map<string, { cells: number; rows: number }>>();
  const leaders = new Map<string, Set<string>>();
  const capitalised = new Set<string>();
  let capitalsFollowCommas = false;
  let cellsAreCapitalised = true;
  for (const [typed, rows] of cells) {
    const parts = typed.map(normaliseCategory);
    cellsAreCapitalised &&= !LOWER_CASE_WORD.test(typed[0]);
    parts.forEach((part, index) => {
      if (!LOWER_CASE_WORD.test(typed[index])) {
        capitalised.add(part);
        capitalsFollowCommas ||= index > 0;
      }
      const next = parts[index + 1] ?? END;
      const after = followers.get(part) ?? new Map<string, { cells: number; rows: number }>();
      const seen = after.get(next) ?? { cells: 0, rows: 0 };
      followers.set(part, after.set(next, { cells: seen.cells + 1, rows: seen.rows + rows }));
      leaders.set(part, (leaders.get(part) ?? new Set<string>()).add(parts[index - 1] ?? END));
    });
  }

  const joints: number[] = [];
  for (const [part, after] of followers) {
    if (after.has(END) || part === '') continue;
    // Where options start with a capital, a small letter carries the last one on.
    const isCarriedOn = cellsAreCapitalised && [...after.keys()].every((next) => !capitalised.has(next));
    for (const [next, seen] of after) {
      const areInseparable = after.size === 1 && leaders.get(next)!.size === 1;
      const showsByCase = isCarriedOn && seen.rows > 1 && (areInseparable || capitalsFollowCommas);
      if (next !== '' && (showsByCase || (areInseparable && seen.cells >= FEWEST_CELLS)))
        joints.push(jointOf(part, next));
    }
  }
  return joints.sort((a, b) => a - b);
}
