import { type Cell, cellText } from '../../../core/cell.js';
import { columnKey } from '../../../core/column-name.js';
import type { Remote } from '../../../core/long-work/run-on-thread.js';
import type { NodeTable, Side } from '../../../core/node-table.js';
import { loadToFit } from '../../../loading/fit-nodes.js';
import { type PageCaller, pagesFrom } from '../../../loading/thread-pages.js';
import { ColumnProfile } from '../../../model/inference/column-profile.js';
import { orderedLevels } from '../../../model/inference/ordered-levels.js';
import { readAmount } from '../../../values/amount.js';
import { meansNoLimit } from '../../../values/any-wish.js';
import { blankTest } from '../../../values/blank.js';
import { normaliseCategory } from '../../../values/category.js';
import { readPeriod } from '../../../values/date.js';
import { readNumber } from '../../../values/number.js';
import { type Tally, tallyOf } from '../../../values/tally.js';
import { readVector } from '../../../values/vector.js';
import type { ColumnFacts } from '../../api/column-facts.js';
import { ignoreNote } from '../../arguments.js';

const MOST_VALUES = 20;
const LONGEST_VALUE = 200;

export interface ColumnsInput {
  missing: readonly string[];
}

/** Runs on a thread: says what each column of the caller's nodes holds. */
export default async function columnsTask(
  { missing }: ColumnsInput,
  caller: Remote<PageCaller>,
): Promise<Record<Side, ColumnFacts[]>> {
  const { nodes } = await loadToFit(() => pagesFrom(caller), { model: {}, bipartite: true }, { onNote: ignoreNote });
  const isBlank = blankTest(missing);
  const factsOfSide = (table: NodeTable): ColumnFacts[] =>
    Array.from(table.columns, ([name, column]) => factsOf(name, tallyOf(column, table.liveRows(), isBlank)));
  return { left: factsOfSide(nodes.left), right: factsOfSide(nodes.right) };
}

function factsOf(name: string, tally: Tally): ColumnFacts {
  // "Any", in a column of wishes, says nothing of what the other cells are.
  const stated = new ColumnProfile(name, [tally.filter(([cell]) => !meansNoLimit(cellText(cell)))]);
  const share = (test: (cell: Cell) => unknown): number => stated.mean((_, cell) => Boolean(test(cell)));
  const readable = {
    number: share((cell) => readAmount(cell, '.') ?? readAmount(cell, ',')),
    date: share((cell) => readPeriod(cell, 'dmy') ?? readPeriod(cell, 'mdy')),
    coordinate: share(isCoordinate),
    vector: share((cell) => (readVector(cell)?.length ?? 0) > 1),
  };
  return { name, key: columnKey(name), readable: stated.filledRows > 0 ? readable : undefined, ...fewValues(tally) };
}

function isCoordinate(cell: Cell): boolean {
  return (
    Math.abs(readNumber(cell, '.')) <= 360 || Math.abs(readNumber(cell, ',')) <= 360 || /\d ?°/.test(cellText(cell))
  );
}

function fewValues(tally: Tally): Pick<ColumnFacts, 'values' | 'levels'> {
  const spellings = new Map<string, string>();
  for (const [cell] of tally) {
    const text = cellText(cell).trim();
    spellings.set(normaliseCategory(text), text);
    if (spellings.size > MOST_VALUES || text.length > LONGEST_VALUE) return {};
  }
  const levels = orderedLevels(new Set(spellings.keys()))?.map((level) => spellings.get(level)!);
  return { values: [...spellings.values()].sort(), levels };
}
