// Makes pairs of forms, filled in at random as people fill them in. Every question and answer is invented.
import { NodeTable } from '../../src/core/node-table.js';

export type Random = () => number;
export type Answer = (random: Random, row: number) => string;

/** A question of the left form, of the right, or of both: then the two are a true pairing. */
export type Question = [left: string, right: string, answer: Answer, rightAnswer?: Answer];

export interface FormPair {
  name: string;
  rows: [left: number, right: number];
  questions: Question[];
  /** What both forms ask, and must never be scored. */
  noAnswers: Question[];
}

/** Options are parted by bars, and the first are the most popular. */
const pick = (random: Random, options: string) => {
  const all = options.split('|');
  return all[Math.floor(random() ** 1.3 * all.length)];
};
const between = (random: Random, least: number, most: number) => least + Math.floor(random() * (most - least + 1));
const digits = (random: Random, shape: string) => shape.replace(/#/g, () => `${between(random, 0, 9)}`);

export const one =
  (options: string): Answer =>
  (random) =>
    pick(random, options);

export const some =
  (options: string, most = 3, separator = ', '): Answer =>
  (random) => {
    const ticked = new Set(Array.from({ length: between(random, 1, most) }, () => pick(random, options)));
    return options
      .split('|')
      .filter((option) => ticked.has(option))
      .join(separator);
  };

export const number =
  (least: number, most: number): Answer =>
  (random) =>
    `${between(random, least, most)}`;

/** One choice from each part, joined. */
export const phrase =
  (...parts: string[]): Answer =>
  (random) =>
    digits(random, parts.map((part) => pick(random, part)).join(''));

/** Typed by hand: now and then in lower case, with a stray space, or with a letter left out. */
export const typed =
  (answer: Answer): Answer =>
  (random, row) => {
    const [text, chance] = [answer(random, row), random()];
    const at = between(random, 1, text.length);
    if (chance < 0.08) return text.slice(0, at) + text.slice(at + 1);
    return chance < 0.25 ? text.toLowerCase() : chance < 0.35 ? `${text} ` : text;
  };

export const sometimes =
  (share: number, answer: Answer, otherwise: Answer = () => ''): Answer =>
  (random, row) =>
    (random() < share ? answer : otherwise)(random, row);

export const sentAt: Answer = (random, row) =>
  digits(random, `2031-03-${10 + (row % 18)} 1#:${between(random, 10, 59)}:${between(random, 10, 59)}`);
export const email: Answer = (random, row) => digits(random, `p${row}.####@example.org`);

function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    const mixed = Math.imul(state ^ (state >>> 15), state | 1);
    const twice = mixed ^ (mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61));
    return ((twice ^ (twice >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** One cell in twenty is left blank. */
export function fillIn({ rows, questions, noAnswers }: FormPair, seed: number) {
  const random = seeded(seed);
  const [left, right] = [0, 1].map((side) => {
    const nodes = new NodeTable();
    const asked = [...noAnswers, ...questions].filter((question) => question[side] !== '');
    for (let row = 0; row < rows[side]; row++) {
      nodes.append(
        `${row + 1}`,
        asked.map(([onLeft, onRight, answer, rightAnswer = answer]) => [
          side ? onRight : onLeft,
          random() < 0.05 ? '' : (side ? rightAnswer : answer)(random, row),
        ]),
      );
    }
    return nodes;
  });
  return { left, right };
}
