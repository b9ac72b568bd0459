// How the columns of a field or rule write their lists: fitted from evidence alone, so that what no cell showed stays open.
import { hashText } from '../core/hash.js';
import { contradiction } from './ambiguity.js';
import { readArrayLiteral } from './array-literal.js';
import { normaliseCategory } from './category.js';
import { fitJoints } from './joints.js';
import { listReader, type ListSpelling } from './list.js';
import { plainText } from './plain-text.js';
import { MARKS, outsideBrackets, splitAt } from './split-list.js';
import { type NamedTally, quoted, type Tally } from './tally.js';

const SAMPLE_CELLS = 2000;
const LONGEST_SAMPLED = 5000;
/** The share of the rows with a mark that must show it to part known items. */
const ENOUGH = 0.3;

type Texts = (readonly [text: string, rows: number])[];

const rowsOf = (texts: Texts): number => texts.reduce((sum, [, rows]) => sum + rows, 0);
export const holding = (texts: Texts, mark: string): Texts =>
  texts.filter(([text]) => text.includes(mark) && outsideBrackets(text).includes(mark));

/** The cells that are no arrays, as plain text. Of many, a sample that does not depend on their order. */
export function textsOf(tally: Tally): Texts {
  const step = Math.ceil(tally.length / SAMPLE_CELLS);
  const texts: Texts = [];
  for (const [cell, count] of tally) {
    if (typeof cell !== 'string' || (count < step && (hashText(cell, 0) >>> 0) % step >= count)) continue;
    if (!readArrayLiteral(cell)) texts.push([plainText(cell.slice(0, LONGEST_SAMPLED)).trim(), Math.max(count, step)]);
  }
  return texts;
}

/** The tallies are those of columns whose items are compared with each other. */
export function fitListSpelling(...tallies: Tally[]): Required<Omit<ListSpelling, 'separator'>> {
  const columns = tallies.map(textsOf);
  const texts = columns.flat();
  const rows = MARKS.map((mark) => rowsOf(holding(texts, mark)));
  const main = rows.findIndex((count) => count * 10 >= Math.max(...rows));
  const [separators, inside]: string[][] = [[], []];
  MARKS.forEach((mark, index) => {
    if (rows[index] > 0) (index <= main || alsoParts(mark, separators, columns) ? separators : inside).push(mark);
  });
  const cells = separators.join() === ',' ? texts.map(([text, count]) => [splitAt(text, [',']), count] as const) : [];
  return { separators, inside, joints: fitJoints(cells) };
}

/** Whether a mark parts items although surer ones do too, as in `sql, go` beside `sql; go`, but not in `Hull, UK|Oslo`. */
function alsoParts(mark: string, surer: string[], columns: Texts[]): boolean {
  const texts = columns.flat();
  const hasSurer = ([text]: Texts[number]): boolean => surer.some((other) => text.includes(other));
  const marked = holding(texts, mark);
  const isSomeColumnsOwn = columns.some((column) => !column.some(hasSurer) && holding(column, mark).length > 0);
  if (!marked.some(hasSurer) && (mark !== ',' || isSomeColumnsOwn)) return true;

  const itemsOf = (text: string): string[][] =>
    splitAt(text, surer).map((item) => splitAt(item, [mark]).map(normaliseCategory));
  const known = new Set(texts.flatMap(([text]) => itemsOf(text).flatMap((parts) => (parts.length > 1 ? [] : parts))));
  const partsKnownItems = (entry: Texts[number]): boolean => {
    const parts = itemsOf(entry[0]).flatMap((some) => (some.length > 1 ? some : []));
    return hasSurer(entry) ? parts.every((part) => known.has(part)) : parts.some((part) => known.has(part));
  };
  return rowsOf(marked.filter(partsKnownItems)) >= ENOUGH * rowsOf(marked) || commasRoam(marked, texts);
}

/** Whether what ends a cell with commas also starts a cell: `french` does, and the `NY` of `Albany, NY` never. */
export function commasRoam(texts: Texts, others: Texts): boolean {
  const itemsOf = (text: string): string[][] =>
    splitAt(text, MARKS.slice(0, -1)).map((item) => splitAt(item, [',']).map(normaliseCategory));
  const starts = new Set(others.flatMap(([text]) => itemsOf(text).map(([first]) => first)));
  const marked = holding(texts, ',');
  const roams = ([text]: Texts[number]): boolean =>
    itemsOf(text).some((parts) => parts.length > 1 && starts.has(parts.at(-1)!));
  return marked.length > 0 && rowsOf(marked.filter(roams)) >= ENOUGH * rowsOf(marked);
}

/** The spelling that a stored group needs to read new cells, if that is not its own. Throws where none will do. */
export function adaptLists(frozen: ListSpelling, { tally, name }: NamedTally): ListSpelling | undefined {
  const { separator, separators = [], inside = [] } = frozen;
  if (separator !== undefined) return undefined;
  const own = fitListSpelling(tally);
  const texts = textsOf(tally);
  const refusal = (mark: string, doubt: string): Error =>
    contradiction(
      `Column "${name}" holds ${quoted(holding(texts, mark)[0][0])}, ${doubt}.`,
      'Write these lists as the group does, or as JSON arrays, or give the field or rule a "separator".',
    );
  const swallowed = own.inside.find((mark) => separators.includes(mark));
  if (swallowed) throw refusal(swallowed, `but in the group ${JSON.stringify(swallowed)} parts items`);
  if (own.separators.includes(',') && !separators.includes(',') && separators.length > 0) {
    const doubt = `but the group parts items with ${JSON.stringify(separators[0])}, so a comma may be inside one`;
    if (!inside.includes(',') || commasRoam(texts, texts)) throw refusal(',', doubt);
  }
  if (separators.length > 0) return undefined;
  const [before, after] = [listReader(frozen), listReader(own)];
  return texts.some(([text]) => before(text).length !== after(text).length) ? own : undefined;
}
