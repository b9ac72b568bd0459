import type { AssignedNode, Group, OpenCause } from '../api/shapes.js';
import { hasTwoSides, sideNames } from './model-words.js';
import { ruleSentence } from './rule-words.js';

const LOSSES = {
  'partner-removed': 'Their partner has left the group.',
  'pair-excluded': 'Their pair is now forbidden.',
};

function causeWords(open: OpenCause, group: Group, hasPartner: boolean): string {
  const [everyone, nobody] = hasPartner ? ['Everyone else', 'nobody else'] : ['Everyone', 'nobody'];
  if (open.cause === 'rule') return `A rule leaves them ${nobody}. ${ruleSentence(open.rule, sideNames(group))}`;
  return {
    full: `${everyone} whom they could have is ${hasTwoSides(group) ? 'full' : 'taken'}.`,
    threshold: `${everyone} whom the rules allow scores too low.`,
    excluded: `${everyone} whom the rules allow is forbidden.`,
    'no-partners': `There is ${nobody} to pair them with.`,
  }[open.cause];
}

/** Why a person has fewer partners than places, with each reason once. */
export function openPlaceWords({ places, count, isNewcomer, causes }: AssignedNode, group: Group): string[] {
  if (count === 0) return [isNewcomer ? 'Joined after this assignment.' : 'No partner.'];
  const hasPartner = places.some(({ partner }) => partner !== null);
  const words = places.flatMap(({ loss, reason }) => {
    if (loss) return LOSSES[loss];
    if (reason === null) return [];
    return causes[reason] ? causeWords(causes[reason], group, hasPartner) : reason;
  });
  return [...new Set(words)];
}
