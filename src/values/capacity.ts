import { type Cell, cellText } from '../core/cell.js';
import { plainText } from './plain-text.js';

export type Bound = 'max' | 'min';

const OPENINGS: Record<Bound, RegExp> = {
  max: /^(?:up to|at most|no more than|max(?:imum)?(?: of)?[.:]?|only|just) ?/,
  min: /^(?:at least|no fewer than|min(?:imum)?(?: of)?[.:]?) ?/,
};
const COUNT = /^(\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:[.,]00?)?(?: ?(\p{L}[\p{L}\p{M} ()]*))?\.?$/u;
/** After a number, these make it another number, or no count of partners. */
const NO_NOUN =
  /\b(?:k|m|h|st|nd|rd|th|dozens?|hundreds?|thousands?|millions?|half|or|to|and|plus|more|per|percent|times?|(?:minute|hour|hr|day|week|month|year)s?)\b/;

/** A number of partners as people type it: `2`, `2.0`, `2 mentees`, `up to 3`. NaN for anything else. */
export function readCapacity(cell: Cell, bound: Bound): number {
  const typed = cellText(cell);
  // Plain text would turn 2² into 22.
  if (/\p{No}/u.test(typed)) return NaN;
  const text = plainText(typed).trim().toLowerCase().replace(/\s+/g, ' ');
  const [, digits, noun = ''] = COUNT.exec(text.replace(OPENINGS[bound], '')) ?? [];
  return digits === undefined || NO_NOUN.test(noun) ? NaN : Number(digits.replaceAll(',', ''));
}
