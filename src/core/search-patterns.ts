// Text that a person types to find someone, as regular expressions that JavaScript and Postgres read alike. They spell
// out every case and accent of each letter, so they need no locale, and the searched text needs no folding.
import { InputError } from './errors.js';

/** A word has up to two patterns, and Postgres keeps 32 compiled. */
const MOST_WORDS = 16;
const MOST_CHARACTERS = 1000;

/** Accents, and the vowel points of Hebrew and Arabic. */
const MARKS = '[\\u0300-\\u036f\\u0591-\\u05bd\\u05c1\\u05c2\\u064b-\\u065f]';
/** Among them is all that JSON puts between values, so no word is found across two. */
const SEPARATORS = /[\s,"\\[\]{}\p{Cc}]+/u;
/** Characters that Unicode does not take apart, each followed by what people type for it. */
const PLAIN = new Map(
  "ßss æae œoe þth øo łl đd ðd ħh ıi ςσ ’' ‘' ʼ' ʻ' ‐- –-".split(' ').map((entry) => [entry[0], entry.slice(1)]),
);
/** The blocks that hold letters with cases or accents, and the full-width forms. */
const BLOCKS = [
  [0x21, 0x6ff],
  [0x10a0, 0x10ff],
  [0x1c90, 0x1cbf],
  [0x1e00, 0x201f],
  [0xfb00, 0xfb06],
  [0xff01, 0xff9d],
];

const NOT_ESCAPED = String.raw`(?:^|[^\\])(?:\\\\)*`;
const ANY_MARK = new RegExp(MARKS, 'g');
let spellings: Map<string, string> | undefined;

function folded(text: string): string {
  const letters = Array.from(text, (letter) => letter.normalize('NFKD').toLowerCase().replace(ANY_MARK, ''));
  return Array.from(letters.join('').normalize('NFC'), (letter) => PLAIN.get(letter) ?? letter).join('');
}

/** The characters that fold to `plain`, which is one letter or two. */
function spellingsOf(plain: string): string {
  if (!spellings) {
    spellings = new Map();
    for (const [from, to] of BLOCKS) {
      for (let code = from; code <= to; code++) {
        const [letter, key] = [String.fromCharCode(code), folded(String.fromCharCode(code))];
        spellings.set(key, (spellings.get(key) ?? '') + letter);
      }
    }
  }
  return spellings.get(plain) ?? '';
}

const escaped = (text: string): string =>
  text.replace(/[$()*+\-./?[\\\]^{|}]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);

function letterPattern(letter: string): string {
  const whole = `[${escaped(letter + letter.toUpperCase().replace(/^..+/u, '') + spellingsOf(letter))}]${MARKS}*`;
  const apart = letter.normalize('NFD');
  return apart === letter ? whole : `(?:${whole}|${apart})`;
}

function wordPattern(word: string): string {
  const letters = Array.from(word);
  let pattern = '';
  for (let at = 0; at < letters.length; at++) {
    const ligatures = at + 1 < letters.length && spellingsOf(letters[at] + letters[at + 1]);
    pattern += ligatures
      ? `(?:${letterPattern(letters[at])}${letterPattern(letters[++at])}|[${escaped(ligatures)}])`
      : letterPattern(letters[at]);
  }
  return pattern;
}

/** Values, as JSON writes them, hold every word of `text` if they match all of these. */
export function searchPatterns(text: string): string[] {
  const words = [...new Set(folded(text.slice(0, MOST_CHARACTERS)).split(SEPARATORS))].filter(Boolean);
  if (text.length > MOST_CHARACTERS || words.length > MOST_WORDS) {
    throw new InputError({
      code: 'bad-argument',
      problem: `The text to find has more than ${MOST_WORDS} words or ${MOST_CHARACTERS} characters.`,
      fix: 'Search for a few of its words.',
    });
  }
  // In JSON, the n of a line break's \n is no letter. That test is slow, so it comes last.
  const strict = words.filter((word) => /^[bfnrt]/.test(word)).map((word) => NOT_ESCAPED + wordPattern(word));
  return [...words.sort((a, b) => b.length - a.length).map(wordPattern), ...strict];
}
