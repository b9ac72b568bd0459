import type { Item } from './encoded.js';

const ASCII = /^[ -~]*$/;
const SMALL_BITS = 10;
const SMALL = 1 << SMALL_BITS;

/** Lower-case words without accents, with one space between them and at each end. */
function padded(text: string): string {
  const words = ASCII.test(text)
    ? text.toLowerCase().replace(/[^a-z0-9]+/g, ' ')
    : text
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{Nd}]+/gu, ' ');
  return ` ${words.trim()} `;
}

/** Three small code points pack into one small integer, which spares a string for each gram. */
function gramOf(a: number, b: number, c: number): Item {
  return (a | b | c) < SMALL ? (((a << SMALL_BITS) | b) << SMALL_BITS) | c : String.fromCodePoint(a, b, c);
}

/** Each run of three code points of the normalised text, repeats included. */
export function gramsOf(text: string): Item[] {
  const words = padded(text);
  const grams: Item[] = [];
  let [first, second] = [-1, -1];
  for (let at = 0; at < words.length; at++) {
    const third = words.codePointAt(at)!;
    if (third > 0xffff) at++;
    if (first >= 0) grams.push(gramOf(first, second, third));
    first = second;
    second = third;
  }
  return grams;
}

export function gramText(gram: Item): string {
  if (typeof gram === 'string') return gram;
  return String.fromCharCode(gram >> (2 * SMALL_BITS), (gram >> SMALL_BITS) % SMALL, gram % SMALL);
}

export function gramFromText(text: string): Item {
  const [a, b, c] = Array.from(text, (character) => character.codePointAt(0)!);
  return gramOf(a, b, c);
}
