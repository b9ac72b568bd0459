import { normalForm } from '../core/normal-form.js';
import { decodeEntities } from './html.js';

const NOT_ASCII = /[^\0-\x7f]/;
/** How exports keep a spreadsheet from dropping a code's zeros. */
const AS_FORMULA = /^\s*="([^"]*)"\s*$/;
/** Tag characters stay, since they are what tells one region's flag from another's. */
const INVISIBLE = /[^\P{Default_Ignorable_Code_Point}\u{e0020}-\u{e007f}]/gu;
const OTHER_DIGIT = /[^\P{Nd}0-9]/gu;

/** What a keyboard gives, and the typeset or other scripts' marks that stand for it. */
const TYPED_AS = {
  "'": '‘’‚‛ʼ´′٬',
  '"': '“”„‟″',
  '-': '‐‑‒–—―−',
  ',': '、､،',
  ';': '؛',
  '.': '٫',
  '%': '٪',
  '~': '〜',
};
const TYPED = new Map(Object.entries(TYPED_AS).flatMap(([typed, marks]) => Array.from(marks, (mark) => [mark, typed])));
const TYPESET = new RegExp(`[${[...TYPED.keys()].join('')}]`, 'g');

const digits = new Map<string, string>();

/** Unicode gives each script's digits ten code points in a row, from zero up. */
function asciiDigit(digit: string): string {
  if (!digits.has(digit)) {
    const point = digit.codePointAt(0)!;
    let first = point;
    while (/\p{Nd}/u.test(String.fromCodePoint(first - 1))) first--;
    digits.set(digit, String((point - first) % 10));
  }
  return digits.get(digit)!;
}

/** The text as it would be typed plainly: with no entities, invisible characters or typeset forms, and ASCII digits. */
export function plainText(text: string): string {
  const shown = decodeEntities(AS_FORMULA.exec(text)?.[1] ?? text);
  if (!NOT_ASCII.test(shown)) return shown;
  const typed = shown.replace(INVISIBLE, '').replace(TYPESET, (mark) => TYPED.get(mark)!);
  return normalForm(typed, 'NFKC').replace(OTHER_DIGIT, asciiDigit);
}

/** Letters that lower-casing leaves apart, though people write one for the other. */
const ALIKE = new Map(Object.entries({ ı: 'i', 'i\u0307': 'i', ß: 'ss', ς: 'σ', ی: 'ي', ک: 'ك' }));
const UNFOLDED = new RegExp([...ALIKE.keys()].join('|'), 'g');

/** Lower case under which `İzmir` is `izmir`, `AYDIN` is `Aydın` and `STRASSE` is `Straße`. */
export function foldCase(text: string): string {
  return text.toLowerCase().replace(UNFOLDED, (letter) => ALIKE.get(letter)!);
}
