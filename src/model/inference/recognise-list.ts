import { fitListSpelling } from '../../values/list-spelling.js';
import { readList } from '../../values/list.js';
import { readYesNo } from '../../values/yes-no.js';
import { type ColumnProfile, countWords } from './column-profile.js';
import { mentions, plainWords } from './phrases.js';

const MOST_WORDS_AN_ITEM = 4;
/** A tick box may bear a whole sentence, but then several people tick it. */
const MOST_WORDS_AN_OPTION = 20;
const LONGEST_MEAN_CELL = 1000;
/** Marks that prose and labels never hold. */
const SURE_SEPARATORS = ['|', ':::'];
const CONTINUES_A_SENTENCE = /^(?:and|but|or|so|though|although|which|who|with|because|not|inc|ltd|llc|jr)\b/;
const NAMES_A_LIST = /(?:[^sui]s|\b(?:list|speaks|stack))$|^(?:skill|language|interest|tag|genre|topic|keyword)s?\b/;
const NAMES_A_PLACE = /\b(?:location|city|town|hometown|address|place|birthplace|headquarters|region|name)$/;

interface List {
  items: string[];
  rows: number;
}

interface ItemUse {
  /** How many different cells hold it. */
  cells: number;
  /** Where in a cell it has stood, counted from the start and from the end. */
  fromStart: Set<number>;
  fromEnd: Set<number>;
}

/**
 * The separator, if a column's cells are lists. A comma is weak evidence, so the parts must also behave as items do:
 * "french" may stand anywhere in "english, french, german", while "NY" only ever ends "New York, NY".
 */
export function recogniseList(profile: ColumnProfile): string | undefined {
  if (profile.mean((text) => text.length) > LONGEST_MEAN_CELL) return undefined;
  const spelling = fitListSpelling(profile.sample);
  const separator = spelling.separators.at(0);
  if (separator === undefined) return undefined;
  const lists = profile.sample.map(([cell, rows]) => ({ items: readList(cell, spelling), rows }));
  return areLists(lists, separator, profile) ? separator : undefined;
}

function areLists(lists: List[], separator: string, profile: ColumnProfile): boolean {
  const several = lists.filter(({ items }) => items.length > 1);
  const separated = rowsOf(several) / rowsOf(lists);
  if (separated < 0.02) return false;

  const uses = itemUses(lists);
  const shareOf = (test: (item: string, use: ItemUse) => boolean): number =>
    sum(several, ({ items, rows }) => items.filter((item) => test(item, uses.get(item)!)).length * rows) /
    sum(several, ({ items, rows }) => items.length * rows);
  const isTooLong = (item: string, { cells }: ItemUse): boolean =>
    countWords(item) > (cells > 1 || profile.uniqueness <= 0.5 ? MOST_WORDS_AN_OPTION : MOST_WORDS_AN_ITEM);
  if (shareOf(isTooLong) >= 0.25) return false;
  if (SURE_SEPARATORS.includes(separator)) return true;

  if (rowsOf(several.filter(isSentence)) > 0.25 * rowsOf(several)) return false;
  if (mentions(plainWords(profile.name), 'several')) return true;
  if (NAMES_A_PLACE.test(profile.words)) return false;
  const recurring = shareOf((_, { cells }) => cells > 1);
  if (NAMES_A_LIST.test(profile.words)) return recurring > 0.1;
  if (separated <= 0.1) return false;
  if (separator !== ',') return recurring > 0.3;

  const roaming = shareOf((_, { fromStart, fromEnd }) => fromStart.size > 1 && fromEnd.size > 1);
  // In "Albany, NY" the first part settles the second; "english" is followed by one language after another.
  const differing = (position: number): number => new Set(several.map(({ items }) => items[position])).size;
  const lengthsVary = separated < 0.95 || several.some(({ items }) => items.length !== several[0].items.length);
  return roaming > (lengthsVary ? 0.25 : 0.5) || (lengthsVary && differing(1) >= 2 * differing(0));
}

/** "Yes, on weekdays", or "has kids, and wants more". */
function isSentence({ items }: List): boolean {
  return (
    CONTINUES_A_SENTENCE.test(items[1]) ||
    (/^\p{L}{2,}$/u.test(items[0]) && readYesNo(items[0]) !== undefined && items[1].length > 3)
  );
}

function itemUses(lists: List[]): Map<string, ItemUse> {
  const uses = new Map<string, ItemUse>();
  for (const { items } of lists) {
    items.forEach((item, position) => {
      const use = uses.get(item) ?? { cells: 0, fromStart: new Set(), fromEnd: new Set() };
      uses.set(item, use);
      use.cells++;
      use.fromStart.add(position);
      use.fromEnd.add(items.length - position);
    });
  }
  return uses;
}

function rowsOf(lists: List[]): number {
  return sum(lists, ({ rows }) => rows);
}

function sum(lists: List[], measure: (list: List) => number): number {
  return lists.reduce((total, list) => total + measure(list), 0);
}
