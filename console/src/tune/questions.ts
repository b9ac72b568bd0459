// The columns of a group, which the page calls questions, and where each of them fits.
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { ColumnFacts, Model, Side } from '../api/shapes.js';
import type { SideNames } from '../words/rule-words.js';

/** What a control asks of a column's cells. An `amount` is a number or a date, and a `scale` a few ordered answers. */
export type Need = 'any' | 'amount' | 'scale' | keyof NonNullable<ColumnFacts['readable']>;

export type Amount = Extract<Need, 'amount' | 'number' | 'date'>;

/** In a group with one side, `right` is `left`. */
export interface Questions extends Record<Side, ColumnFacts[]> {
  sides: SideNames;
  /** A column that the preview found to read in two ways. */
  ambiguity?: { column: string; key: 'order' | 'decimal' };
}

const SHARE_TO_OFFER = 0.5;
const DERIVED = { number: 1, date: 0, coordinate: 0, vector: 0 };

const NOUNS: Record<Need, string> = {
  any: 'answers',
  amount: 'numbers or dates',
  scale: 'steps of a scale',
  number: 'numbers',
  date: 'dates',
  coordinate: 'coordinates',
  vector: 'vectors',
};

export const QuestionsContext = createContext<Questions>({ left: [], right: [], sides: undefined });
export const useQuestions = (): Questions => useContext(QuestionsContext);

/** A side's columns, with those that a model derives from its dates, in the order of their names. */
export function withDerived(columns: ColumnFacts[], { derive = {} }: Model): ColumnFacts[] {
  const derived = Object.entries(derive)
    .filter(([, how]) => factsOf(columns, 'yearsSince' in how ? how.yearsSince : how.daysSince))
    .map(([name]) => ({ name, key: name, readable: DERIVED }));
  return [...columns.filter(({ name }) => !factsOf(derived, name)), ...derived].sort((a, b) =>
    a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
}

export function factsOf(columns: ColumnFacts[], name: unknown): ColumnFacts | undefined {
  return columns.find((column) => column.name === name);
}

export function onEitherSide({ left, right }: Questions): ColumnFacts[] {
  return [...left, ...right.filter(({ name }) => !factsOf(left, name))];
}

/** Whether a column of the left side is known to have no namesake on the right. */
export function lacksNamesake({ left, right }: Questions, name: unknown): boolean {
  const own = factsOf(left, name);
  return own !== undefined && !right.some((other) => other.key === own.key || other.name === name);
}

/** A column in which no cell was seen may yet hold anything. */
function shareOf({ readable, values = [] }: ColumnFacts, need: Need): number {
  if (need === 'scale') return Number(values.length > 1 && (readable?.number ?? 0) < 1);
  if (need === 'any' || !readable) return 1;
  return need === 'amount' ? Math.max(readable.number, readable.date) : readable[need];
}

export function fitting(columns: ColumnFacts[], need: Need): ColumnFacts[] {
  return columns.filter((column) => shareOf(column, need) >= SHARE_TO_OFFER);
}

/** Whether a column holds numbers or dates, where that is plain. */
export function amountOf(columns: ColumnFacts[], name: unknown): Amount {
  const kinds = (['number', 'date'] as const).filter((kind) => factsOf(fitting(columns, kind), name));
  return kinds.length === 1 ? kinds[0] : 'amount';
}

/** Only a column of which no cell fits is a fault. Of one with some slips, the preview warns. */
export function faultOfChoice(columns: ColumnFacts[], name: string, need: Need): string | undefined {
  if (name === '')
    return fitting(columns, need).length > 0 ? 'Choose a question.' : `No question holds ${NOUNS[need]}.`;
  const facts = factsOf(columns, name);
  return facts && shareOf(facts, need) === 0 ? `This question holds no ${NOUNS[need]}. Choose another.` : undefined;
}
