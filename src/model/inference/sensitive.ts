import { cellText } from '../../core/cell.js';
import type { ColumnProfile } from './column-profile.js';
import { asksFor, isOnly, mentions, plainWords, surelyMentions } from './phrases.js';
import { isScale } from './scales.js';

const MOST_TRAITS = 50;

/** Whether a column tells of sex, origin, belief, health or the like, by its header or by its answers. */
export function isSensitive(profile: ColumnProfile): boolean {
  const header = plainWords(profile.name);
  const asksHowMuchItMatters = mentions(header, 'same') && isScale(profile);
  return (asksFor(header, 'sensitive') && !asksHowMuchItMatters) || holdsTraits(profile);
}

/** Two answers must be sure signs, since "white" and "black" are also the colours of cars. */
function holdsTraits(profile: ColumnProfile): boolean {
  if (profile.distinct > MOST_TRAITS) return false;
  const isTrait = (text: string): boolean => isOnly(plainWords(text), 'trait');
  const sure = profile.sample
    .map(([cell]) => cellText(cell))
    .filter(isTrait)
    .map(plainWords);
  return new Set(sure.filter((words) => surelyMentions(words, 'trait'))).size >= 2 && profile.mean(isTrait) >= 0.7;
}
