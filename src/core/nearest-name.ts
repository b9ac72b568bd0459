import { distance } from 'fastest-levenshtein';
import { columnKey } from '../core/column-name.js';

const MOST_COMPARED = 64;

/** The name that was most likely meant, if any is near enough to suggest. */
export function nearestName(typed: string, names: Iterable<string>): string | undefined {
  const wanted = columnKey(typed.slice(0, MOST_COMPARED));
  let nearest: string | undefined;
  let least = Math.max(1, Math.ceil(wanted.length / 3)) + 0.5;
  for (const name of [...names].sort()) {
    const known = columnKey(name.slice(0, MOST_COMPARED));
    const edits = Math.min(distance(wanted, known), isPartOrShuffle(wanted, known) ? 1.25 : Infinity);
    if (edits < least) [nearest, least] = [name, edits];
  }
  return nearest;
}

/** Edit distance overstates these slips: `exp` for `experience`, and `aeg` for `age`. */
function isPartOrShuffle(a: string, b: string): boolean {
  if (Math.min(a.length, b.length) < 3) return false;
  return a.includes(b) || b.includes(a) || Array.from(a).sort().join() === Array.from(b).sort().join();
}
