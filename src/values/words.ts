import { normalForm } from '../core/normal-form.js';
import { stripTags } from './html.js';
import { foldCase, plainText } from './plain-text.js';

/** Most cells need none of the steps in between. */
const SIMPLE = /^[a-z0-9 ,;:!?/_-]*$/i;
const ASCII = /^[\0-\x7f]*$/;
/** Accents, Hebrew's and Arabic's optional vowels, and the stroke that stretches an Arabic word. */
const OPTIONAL_MARKS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670\u0640]/g;
/** Letters whose accent Unicode does not part from them. */
const BARE = new Map(Object.entries({ ł: 'l', ø: 'o', đ: 'd', ð: 'd', ħ: 'h', ŧ: 't', æ: 'ae', œ: 'oe', þ: 'th' }));
const STROKED = new RegExp(`[${[...BARE.keys()].join('')}]`, 'g');

const APOSTROPHE = /(?<=\p{L})'(?=\p{L})/gu;
/** Not in an e-mail address, whose dots part words. */
const INITIALS = /(?<![\p{L}\p{N}.])\p{L}(?:\.\p{L}){1,8}(?![\p{L}\p{N}]|\S{0,64}@)/gu;
const DIGIT_GROUPS = /(?<![\w./-])\(?\d{1,5}\)?(?:[ .-]\(?\d{1,8}\)?|(?<=\))\d{2,8}){1,5}(?![\w/:])/g;
const DATE = /^(?:\d{4}[-.]\d\d?[-.]\d\d?|\d\d?[-.]\d\d?[-.]\d{4})(?!\d|[-.]\d)/;
/** Years, other small numbers, and bands of round amounts. */
const OTHER_NUMBERS = /^(?:(?:(?:19|20)\d\d\W*)+|[1-9]\d(?: \d\d)+|\d+00-\d+00)$/;
const [FEWEST_PHONE_DIGITS, MOST_PHONE_DIGITS] = [9, 15];
/** What parts words: all but letters, marks and digits, and the signs that end `c++` and `f#`. */
const GAP = /[^\p{L}\p{M}\p{Nd}+#]+/gu;
const ASCII_GAP = /[^a-z0-9+#]+/g;
const SIGNS = /( \p{L}(?:\+\+|#)(?= ))| ?[+#]+ ?/gu;

function joinPhone(groups: string): string {
  const digits = groups.replace(/\D/g, '');
  const isPhone = digits.length >= FEWEST_PHONE_DIGITS && digits.length <= MOST_PHONE_DIGITS && !DATE.test(groups);
  return isPhone && !OTHER_NUMBERS.test(groups) ? ` ${digits} ` : groups;
}

function bareLetters(text: string): string {
  const plain = plainText(stripTags(text));
  if (ASCII.test(plain)) return plain.toLowerCase();
  return foldCase(normalForm(plain, 'NFKD').replace(OPTIONAL_MARKS, '')).replace(STROKED, (letter) =>
    BARE.get(letter)!,
  );
}

/** Lower-case words without accents, with one space between them and at each end. */
export function paddedWords(text: string): string {
  const isSimple = SIMPLE.test(text);
  let words = isSimple ? text.toLowerCase() : bareLetters(text);
  if (!isSimple && words.includes("'")) words = words.replace(APOSTROPHE, '');
  if (!isSimple && words.includes('.')) words = words.replace(INITIALS, (initials) => initials.replaceAll('.', ''));
  words = words.replace(DIGIT_GROUPS, joinPhone).replace(isSimple || ASCII.test(words) ? ASCII_GAP : GAP, ' ');
  if (!isSimple && /[+#]/.test(words))
    words = ` ${words} `.replace(SIGNS, (_, kept?: string) => kept ?? ' ').replace(/ +/g, ' ');
  return ` ${words.trim()} `;
}
