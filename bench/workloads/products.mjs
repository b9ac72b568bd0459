import { Dice } from './dice.mjs';

const ONSETS = 'b c d f g h j k l m n p r s t v w z br ch cl dr fl gr pl pr sh sp st th tr'.split(' ');
const VOWELS = 'a e i o u a e i o y ai ea ee oo ou'.split(' ');
const CODAS = ['', '', '', '', ...'n r l s t m x ck nd ng st'.split(' ')];
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const SIZES = ['ml', 'g', 'cm', 'gb', 'w', ' pack'];
const VOCABULARIES = { brands: 1, words: 2, products: 3 };

function word(vocabulary, rank) {
  const dice = new Dice(vocabulary, rank);
  const syllable = () => dice.pick(ONSETS) + dice.pick(VOWELS) + dice.pick(CODAS);
  return Array.from({ length: dice.between(1, 2) }, syllable).join('');
}

/** A brand, some words, a model number and often a size. It hangs on the row alone, so both sides can make it. */
function nameOf(row) {
  const dice = new Dice(VOCABULARIES.products, row);
  return [
    word(VOCABULARIES.brands, dice.rank(1500)),
    ...Array.from({ length: dice.between(2, 5) }, () => word(VOCABULARIES.words, dice.rank(8000))),
    `${dice.pick(LETTERS)}${dice.pick(LETTERS)}${dice.between(10, 9999)}`,
    ...(dice.chance(0.5) ? [`${10 * (1 + dice.rank(100))}${dice.pick(SIZES)}`] : []),
  ].join(' ');
}

/** Drops, replaces, doubles or swaps a letter. */
function mistype(dice, text) {
  const at = dice.between(0, text.length - 2);
  const [first, second] = text.slice(at, at + 2);
  const slips = [second, dice.pick(LETTERS) + second, first + first + second, second + first];
  return text.slice(0, at) + dice.pick(slips) + text.slice(at + 2);
}

export const products = (_, row) => ({ id: `a${row}`, name: nameOf(row) });

/** The product of the same row, with one to three typing errors. */
export function offers(dice, row) {
  let name = nameOf(row);
  for (let slips = dice.between(1, 3); slips > 0; slips--) name = mistype(dice, name);
  return { id: `b${row}`, name };
}
