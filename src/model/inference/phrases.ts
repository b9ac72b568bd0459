// Reads the vocabulary: what a header asks for, and what a cell says.
import { VOCABULARY, type Vocabulary } from './vocabulary.js';

export type Topic = Exclude<keyof Vocabulary, 'filler'>;

/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/u;
const LONGEST_READ = 300;

/** Lower-case words with no accents or punctuation: `Prénom (s)` gives `prenom s`, and `firstName` `first name`. */
export function plainWords(text: string): string {
  return text
    .slice(0, LONGEST_READ)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/[\u0300-\u036f\u064b-\u065f\p{Cf}]/gu, '')
    .normalize('NFC')
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')
    .trim();
}

function patternOf(phrase: string): string {
  const words = plainWords(phrase);
  if (UNSPACED.test(words)) return words;
  return `(?<![^ ])${phrase.startsWith('*') ? '[^ ]*' : ''}${words}${phrase.endsWith('*') ? '[^ ]*' : ''}(?![^ ])`;
}

/** The longest phrase is tried first, so that `email address` leaves no `address` behind. */
function anyOf(phrases: string[]): RegExp {
  const longestFirst = phrases.toSorted((a, b) => b.length - a.length);
  return new RegExp(longestFirst.map((phrase) => patternOf(phrase.replace(/^=/, ''))).join('|'), 'g');
}

const patterns = new Map<keyof Vocabulary, { certain: RegExp; any: RegExp }>();

function patternsOf(topic: keyof Vocabulary): { certain: RegExp; any: RegExp } {
  let found = patterns.get(topic);
  if (!found) {
    const phrases = Object.values(VOCABULARY).flatMap((words) => words[topic].split(topic === 'filler' ? ' ' : ', '));
    found = { certain: anyOf(phrases.filter((phrase) => !phrase.startsWith('='))), any: anyOf(phrases) };
    patterns.set(topic, found);
  }
  return found;
}

/** The words that are left when those of some topics are taken out. Here and below, `words` come from `plainWords`. */
export function without(words: string, ...topics: (keyof Vocabulary)[]): string {
  return topics.reduce((rest, topic) => rest.replace(patternsOf(topic).any, ' '), words).trim();
}

/** Whether the words hold a phrase of the topic, even one that has other meanings. */
export function mentions(words: string, topic: Topic): boolean {
  return words.search(patternsOf(topic).any) >= 0;
}

/** Whether a header asks for this and nothing else, as "What is your work e-mail?" does. */
export function asksOnlyFor(words: string, topic: Topic): boolean {
  return mentions(words, topic) && without(words, topic, 'person', 'filler') === '';
}

export function surelyMentions(words: string, topic: Topic): boolean {
  return words.search(patternsOf(topic).certain) >= 0;
}

export function asksFor(words: string, topic: Topic): boolean {
  return surelyMentions(words, topic) || asksOnlyFor(words, topic);
}

/** Whether the words are a phrase of the topic, and no more. */
export function isOnly(words: string, topic: Topic): boolean {
  return words !== '' && without(words, topic) === '';
}

const STEM_LENGTH = 5;
const UNSPACED_RUN = new RegExp(`${UNSPACED.source}+`, 'gu');

/** The words that carry a text's subject, cut so that `smoke` meets `smokers`. Unspaced scripts give pairs of characters. */
export function stemsOf(text: string): Set<string> {
  const words = without(plainWords(text).replace(patternsOf('age').any, ' age '), 'person', 'filler')
    .replace(/\p{sc=Hiragana}+/gu, ' ')
    .replace(UNSPACED_RUN, (run) => ` ${Array.from(run.slice(1), (next, at) => run[at] + next).join(' ') || run} `);
  const stemOf = (word: string): string =>
    /\d/.test(word) ? word : word.replace(/(?<=...)s$/, '').slice(0, STEM_LENGTH);
  return new Set(words.match(/\S+/g)?.map(stemOf));
}
