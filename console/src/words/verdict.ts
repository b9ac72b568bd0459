import type { Group, Pair, Side } from '../api/shapes.js';
import { brokenRuleSentences } from './broken-rule.js';
import { partnerSide, sideNames } from './model-words.js';
import { percent, whole } from './numbers.js';
import { exactPercent, percentsApart, percentUnder } from './scores.js';

/** Why the partner is, or is not, in the owner's list: a headline, then the cause. `side` is the owner's. */
export function verdictWords(pair: Pair, group: Group, side: Side): [title: string, cause: string] {
  const [score, rank, other] = [percent(pair.score), whole(pair.rank ?? 0), pair.partner.name];
  const people = { owner: { name: pair.owner.name, side }, partner: { name: other, side: partnerSide(group, side) } };
  const broken = pair.ruleFacts.flatMap((facts) => brokenRuleSentences(facts, people, sideNames(group)));
  const words: Record<Pair['verdict'], [string, string]> = {
    listed: [`${other} is in the list`, `Number ${rank}, with a score of ${score}.`],
    self: ['These two are one and the same', 'Nobody is their own match.'],
    excluded: ['The pair is excluded', 'Someone chose to keep these two apart.'],
    rule: ['A rule keeps them apart', [...broken, `Otherwise they would score ${score}.`].join('\n')],
    threshold: ['The score is too low', tooLow(pair)],
    rank: ['Others come first', `${other} is number ${rank}, and a list holds ${whole(pair.topK)}. ${behind(pair)}`],
    pending: [
      'They will be listed after the next cycle',
      `On today’s answers ${other} is number ${rank}, with ${score}.`,
    ],
    approximate: ['The approximate search missed them', `With ${score}, ${other} would be number ${rank}.`],
  };
  return words[pair.verdict];
}

function tooLow({ score, threshold }: Pair): string {
  if (score === threshold) return `They score exactly ${exactPercent(score)}, and a match needs more than that.`;
  return `They score ${percentUnder(score, threshold)}, and a match needs more than ${exactPercent(threshold)}.`;
}

function behind({ score, lastScore }: Pair): string {
  if (lastScore === undefined || lastScore < score) return `They score ${percent(score)}.`;
  if (lastScore === score)
    return `They tie with the last in the list at ${percent(score)}, and ties are shared out evenly.`;
  const [own, last] = percentsApart(score, lastScore);
  return `They score ${own}, and the last in the list ${last}.`;
}
