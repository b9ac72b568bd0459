import { readList } from '../../values/list.js';
import { fitListSpelling } from '../../values/list-spelling.js';
import { type ColumnProfile, countWords } from './column-profile.js';

const MOST_WORDS_AN_ITEM = 4;
const CONTINUES_A_SENTENCE = /^(?:and|but|or|so|though|although|which|who|with|because|not|inc|ltd|llc|jr)\b/;
const NAMES_A_LIST = /(?:[^sui]s|\b(?:list|speaks|stack))$|^(?:skill|language|interest|tag|genre|topic|keyword)s?\b/;
const NAMES_A_PLACE = /\b(?:location|city|town|hometown|address|place|birthplace|headquarters|region|name)$/;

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
  const spelling = fitListSpelling(profile.sample);
  const [separator] = spelling.separators;
  if (spelling.separators.length === 0) return undefined;

  const lists = profile.sample.map(([cell, rows]) => ({ items: readList(cell, spelling), rows }));
  const several = lists.filter(({ items }) => items.length > 1);
  const separated = sum(several, ({ rows }) => rows) / sum(lists, ({ rows }) => rows);
  if (separated < 0.02) return undefined;
  const shareOf = (test: (item: string) => boolean): number =>
    sum(several, ({ items, rows }) => items.filter(test).length * rows) /
    sum(several, ({ items, rows }) => items.length * rows);
  if (!(shareOf((item) => countWords(item) > MOST_WORDS_AN_ITEM) < 0.25)) return undefined;
  if (separator === '|') return separator;

  const uses = itemUses(lists);
  const sentenceRows = sum(several, ({ items, rows }) => (CONTINUES_A_SENTENCE.test(items[1]) ? rows : 0));
  if (sentenceRows > 0.25 * sum(several, ({ rows }) => rows) || NAMES_A_PLACE.test(profile.words)) return undefined;
  const recurring = shareOf((item) => (uses.get(item)?.cells ?? 0) > 1);
  if (NAMES_A_LIST.test(profile.words)) return recurring > 0.1 ? separator : undefined;
  if (separator !== ',') return recurring > 0.3 && separated > 0.1 ? separator : undefined;

  const roaming = shareOf((item) => {
    const use = uses.get(item) as ItemUse;
    return use.fromStart.size > 1 && use.fromEnd.size > 1;
  });
  // In "Albany, NY" the first part settles the second; "english" is followed by one language after another.
  const fanOut =
    new Set(several.map(({ items }) => items[1])).size / new Set(several.map(({ items }) => items[0])).size;
  const lengthsVary = separated < 0.95 || several.some(({ items }) => items.length !== several[0].items.length);
  return separated > 0.1 && (roaming > (lengthsVary ? 0.25 : 0.5) || (lengthsVary && fanOut >= 2))
    ? separator
    : undefined;
}

function itemUses(lists: { items: string[] }[]): Map<string, ItemUse> {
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

function sum<Item>(items: Item[], measure: (item: Item) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}
