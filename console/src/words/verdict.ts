import type { Pair } from '../api/shapes.js';
import { labelWords } from './model-words.js';
import { percent, whole } from './numbers.js';

/** Why `other` is, or is not, in the list of `id`: a headline, then the cause. */
export function verdictWords(pair: Pair, id: string, other: string): [title: string, cause: string] {
  const [score, rank] = [percent(pair.score), whole(pair.rank ?? 0)];
  const who = { owner: `for ${id}`, partner: `for ${other}`, both: 'for both' };
  const broken = pair.brokenRules.map(({ rule, by }) => `“${labelWords(rule)}” is not met ${who[by]}.`);
  const words: Record<Pair['verdict'], [string, string]> = {
    listed: [`${other} is in the list`, `It is number ${rank}, with a score of ${score}.`],
    self: ['That is the same node', 'A node is never its own match.'],
    excluded: ['The pair is excluded', 'Someone chose to keep these two out of each other’s lists.'],
    rule: ['A rule keeps them apart', `${broken.join(' ')} Otherwise they would score ${score}.`],
    threshold: ['The score is too low', `They score ${score}, and a match needs over ${percent(pair.threshold)}.`],
    rank: ['Others come first', `With ${score}, ${other} is number ${rank}, and a list holds ${whole(pair.topK)}.`],
    pending: ['It will be, after the next cycle', `On today’s values ${other} is number ${rank}, with ${score}.`],
    approximate: ['The approximate search missed it', `With ${score}, ${other} would be number ${rank}.`],
  };
  return words[pair.verdict];
}
