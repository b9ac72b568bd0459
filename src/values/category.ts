import { foldCase, plainText } from './plain-text.js';

const NEEDS_MORE_THAN_LOWER_CASE = /[^ -%'-~]|^[ =]|[ .]$| {2}|\.0/;
/** As pandas saves a column of whole numbers that has a blank. */
const WHOLE_AS_FLOAT = /^(-?(?:0|[1-9]\d*))\.0$/;
const FULL_STOP = /(?<=\p{L})[.。]$/u;

/** The form in which two categories, or two items of lists, are compared. */
export function normaliseCategory(text: string): string {
  if (!NEEDS_MORE_THAN_LOWER_CASE.test(text)) return text.toLowerCase();
  return foldCase(plainText(text).trim().replace(/\s+/g, ' ')).replace(WHOLE_AS_FLOAT, '$1').replace(FULL_STOP, '');
}

/** A set of spellings, given with `|` between them, in which to look up a normalised category. */
export function categories(...spellings: string[]): ReadonlySet<string> {
  return new Set(spellings.flatMap((some) => some.split('|')).map(normaliseCategory));
}
