import { wideHash } from '../core/hash.js';
import { paddedWords } from '../values/words.js';
import type { Item } from './encoded.js';

const SMALL_BITS = 10;
const SMALL = 1 << SMALL_BITS;
const ASCII = /^[ -~]*$/;
/** Chinese and Japanese put no spaces between words, most of which have two characters. */
const IDEOGRAPHS = /[\p{sc=Han}\u3041-\u30ff]+/gu;
/** Nor do these, whose words are longer. */
const UNSPACED_LETTERS = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;

/** Three small code points pack into one small integer, which spares a string for each gram. */
function gramOf(a: number, b: number, c: number): Item {
  return (a | b | c) < SMALL ? (((a << SMALL_BITS) | b) << SMALL_BITS) | c : String.fromCodePoint(a, b, c);
}

function runsOf(text: string, length: number): string[] {
  const points = Array.from(text);
  return points.slice(length - 1).map((_, index) => points.slice(index, index + length).join(''));
}

/** Each run of three code points of the normalised text, and of two in Chinese and Japanese; repeats included. */
export function gramsOf(text: string): Item[] {
  const words = paddedWords(text);
  const grams: Item[] = [];
  let [first, second] = [-1, -1];
  for (let at = 0; at < words.length; at++) {
    const third = words.codePointAt(at)!;
    if (third > 0xffff) at++;
    if (first >= 0) grams.push(gramOf(first, second, third));
    first = second;
    second = third;
  }
  return ASCII.test(words) ? grams : grams.concat((words.match(IDEOGRAPHS) ?? []).flatMap((run) => runsOf(run, 2)));
}

/** Each word's hash, since a fit is stored and must hold no node's value. Short runs stand in for unspaced words. */
export function wordsOf(text: string): Item[] {
  const inRuns = (length: number) => (run: string) => ` ${runsOf(run, length).join(' ') || run} `;
  const words = paddedWords(text);
  const spaced = ASCII.test(words) ? words : words.replace(IDEOGRAPHS, inRuns(2)).replace(UNSPACED_LETTERS, inRuns(3));
  return spaced.split(' ').filter(Boolean).map(wideHash);
}

export function gramText(gram: Item): string {
  if (typeof gram === 'string') return gram;
  return String.fromCharCode(gram >> (2 * SMALL_BITS), (gram >> SMALL_BITS) % SMALL, gram % SMALL);
}

export function gramFromText(text: string): Item {
  const points = Array.from(text, (character) => character.codePointAt(0)!);
  return points.length === 3 ? gramOf(points[0], points[1], points[2]) : text;
}
