// The one place where column names are compared. `Max Age`, `max_age` and `maxAge` name one column.
import { InputError } from './errors.js';
import { normalForm } from './normal-form.js';

/** `#` and `%` count as symbols do, so that `C#`, `C++` and `C` stay three names. */
const SPACING = /(?:(?![#%])[\s\p{P}])+/gu;

/** A survey tool's code for a question, before its wording. The code alone names the column too. */
export const QUESTION_CODE = /^(q\d[\w.#]*)(?:: |$)/i;

/** Alike for names that differ only in letter case, in how an accent is encoded, or by characters of no width. */
function folded(name: string): string {
  return normalForm(name.replace(/\p{Cf}/gu, ''), 'NFC').toLowerCase();
}

/** Equal for two spellings of one name: it drops spaces and punctuation too, but `Q1.1` is not `Q11`. */
export function columnKey(name: string): string {
  const text = folded(QUESTION_CODE.exec(name)?.[1] ?? name);
  const partsDigits = (gap: string, at: number): boolean => /^\d\d$/.test(text[at - 1] + text[at + gap.length]);
  return text.replace(SPACING, (gap, at: number) => (partsDigits(gap, at) ? ' ' : '')) || text;
}

/** From the strictest to the loosest. */
export const NAME_KEYS: readonly ((name: string) => string)[] = [String, folded, columnKey];

export function isSameColumn(a: string, b: string): boolean {
  return a === b || columnKey(a) === columnKey(b);
}

/** The column that a name stands for. The closest spelling wins, and two that are as close are an error. */
export function resolveColumn(name: string, columns: Iterable<string>): string | undefined {
  const known = [...columns];
  for (const keyOf of NAME_KEYS) {
    const key = keyOf(name);
    const found = [...new Set(known.filter((column) => keyOf(column) === key))];
    if (found.length === 1) return found[0];
    if (found.length > 1) {
      throw new InputError({
        code: 'ambiguous-column',
        problem: `"${name}" could be the column "${found.sort().join('" or "')}".`,
        fix: 'Spell the name exactly as one of them is spelt. If they are one column, spell it alike in every row.',
      });
    }
  }
  return undefined;
}
