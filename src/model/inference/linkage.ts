import type { Field } from '../../comparators/field.js';
import type { Cell } from '../../core/cell.js';
import { ID_SEEDS, mix } from '../../core/hash.js';
import type { GroupNodes, Side } from '../../core/node-table.js';
import { isAmbiguous } from '../../values/ambiguity.js';
import { fitDateOrder } from '../../values/date-spelling.js';
import { byName } from '../column-name.js';
import type { ColumnReason, Inference } from '../infer.js';
import type { Model } from '../model.js';
import type { ColumnProfile } from './column-profile.js';
import { profileOf } from './judge-column.js';
import { holdsPhoneNumbers } from './no-answer.js';
import { holdsEmails } from './personal-columns.js';
import { holdsNames, type Subject, subjectOf } from './personal-names.js';
import { mentions, plainWords } from './phrases.js';
import { recognise } from './recognise.js';
import { shareColumns, type SharedColumn, type SideColumn } from './shared-columns.js';

type Kind = 'name' | 'email' | 'phone' | 'date' | 'amount' | 'empty' | 'other';

const WHOLE_ROW_WEIGHT = 4;
/** A field that is mostly blank would only split the rows into those that can score well and those that cannot. */
const LEAST_FILLED = 0.4;
const OWN_FIELDS = {
  email: { compare: 'category' },
  phone: { compare: 'category', normalize: 'phone' },
  // Two days of birth that lie close together are no more one person's than two that do not.
  date: { compare: 'date', scale: 1 },
} as const;
const TOLD: Record<Kind, string> = {
  name: 'names, and part of the whole row',
  email: 'e-mail addresses, and part of the whole row',
  phone: 'phone numbers, and part of the whole row',
  date: 'dates, and part of the whole row',
  other: 'part of the whole row',
  amount: 'amounts, which tell nothing of who someone is',
  empty: 'empty',
};
const AMOUNT_NAME =
  /\b(?:amount|balance|total|spen[dt]|revenue|sales|value|price|cost|paid|income|salary|credit|points|score|count|orders|visits|purchases|quantity|qty)\b/;
/** When a row was made or changed differs between two rows of one person. */
const ROW_DATE_NAME =
  /\b(?:created?|updated?|modified|added|entered|imported|sign(?:ed)? ?up|joined|regist\w+|since|last|order\w*|timestamp)\b/;
const TIME_OF_DAY = /(?<![\d:+])(?!0?0:00)\d\d?:\d\d/;
const DEGREES_NAME = /\b(?:lat|latitude|lon|lng|long|longitude)\b/;

/** One text field over the whole row, and a field of their own for names, e-mail addresses, phone numbers and dates. */
export function inferLinkage(
  nodes: GroupNodes,
  bipartite: boolean,
  model: Model,
  isBlank: (cell: Cell) => boolean,
): Inference {
  const { shared, lone } = shareColumns(nodes, bipartite, model);
  const columns = [...shared.flat(), ...lone].sort((a, b) => byName(a.side, b.side) || byName(a.name, b.name));
  const kinds = kindsOf(columns);
  const telling = columns.filter((column) => !['amount', 'empty'].includes(kinds.get(column)!));
  // A side with nothing to tell must still name columns of its own, or it would be asked for the other's.
  const used = columns.filter(
    (column) => telling.includes(column) || (telling.length > 0 && !telling.some(({ side }) => side === column.side)),
  );
  const distinct = new Map<Side, number[]>();
  const isMostlyFilled = ({ side, column }: SideColumn): boolean => {
    if (!distinct.has(side)) distinct.set(side, distinctRows(used.filter((other) => other.side === side)));
    const rows = distinct.get(side)!;
    return rows.filter((row) => !isBlank(column.get(row))).length >= LEAST_FILLED * rows.length;
  };
  const filledOfKind = (kind: Kind): SideColumn[] =>
    used.filter((column) => kinds.get(column) === kind && isMostlyFilled(column));

  const own = new Map<SideColumn, Field>();
  const names = filledOfKind('name');
  if (names.length > 0 && names.length < used.length && sidesAmong(names) === sidesAmong(used)) {
    const field = textOver(names);
    for (const column of names) own.set(column, field);
  }
  for (const kind of ['email', 'phone', 'date'] as const) {
    for (const pair of pairsAmong(filledOfKind(kind), shared)) {
      const [{ name: column }, { name: against } = pair[0]] = pair;
      const field: Field = { column, ...(against !== column && { against }), ...OWN_FIELDS[kind] };
      for (const end of pair) own.set(end, field);
    }
  }

  const whole = used.length > 0 ? [{ ...textOver(used), ...(own.size > 0 && { weight: WHOLE_ROW_WEIGHT }) }] : [];
  const reasonOf = (column: SideColumn): ColumnReason => ({
    column: column.name,
    ...(bipartite && { side: column.side }),
    ...(used.includes(column)
      ? {
          used: true,
          compare: own.get(column)?.compare ?? 'text',
          reason: TOLD[own.has(column) ? kinds.get(column)! : 'other'],
        }
      : { used: false, reason: TOLD[kinds.get(column)!] }),
  });
  return { fields: [...whole, ...new Set(own.values())], reasons: columns.map(reasonOf), notes: [], isConstant: false };
}

function kindsOf(columns: SideColumn[]): Map<SideColumn, Kind> {
  // A stored group does not know of a column that is empty throughout, and must infer as its files do.
  const subject = subjectOf(columns.filter(({ tally }) => tally.length > 0).map(({ name }) => name));
  const kinds = new Map(columns.map((column) => [column, kindOf(column, subject)]));
  // A price does tell one product from another.
  const areOfPeople = [...kinds.values()].some((kind) => kind === 'name' || kind === 'email' || kind === 'phone');
  for (const [column, kind] of kinds) if (kind === 'amount' && !areOfPeople) kinds.set(column, 'other');
  return kinds;
}

function kindOf(column: SideColumn, subject: Subject): Kind {
  if (column.tally.length === 0) return 'empty';
  const profile = profileOf([column]);
  if (holdsEmails(profile)) return 'email';
  const { compare } = recognise(profile);
  if (compare === 'date') {
    const isOfRow = ROW_DATE_NAME.test(profile.words) || profile.mean((text) => TIME_OF_DAY.test(text)) > 0.5;
    return isOfRow || isAmbiguous(() => fitDateOrder(column.tally, column.name)) ? 'other' : 'date';
  }
  if (holdsPhones(profile)) return 'phone';
  if (compare === 'number') return holdsAmounts(profile) ? 'amount' : 'other';
  return holdsNames(profile, subject) ? 'name' : 'other';
}

/** In a file with duplicates, numbers repeat. */
function holdsPhones(profile: ColumnProfile): boolean {
  const header = plainWords(profile.name);
  const isDialled = (text: string): boolean => /^[+(][\d\s().-]{9,20}$/.test(text);
  return holdsPhoneNumbers(profile, header) || (!mentions(header, 'phone') && profile.mean(isDialled) > 0.3);
}

/** Whole numbers may be years, house numbers or codes, unless their header says otherwise. */
function holdsAmounts(profile: ColumnProfile): boolean {
  if (DEGREES_NAME.test(profile.words)) return false;
  const isLongCode = profile.mostly((text) => /^\d{8,}$/.test(text));
  const isSum = (text: string): boolean => /\p{Sc}|\d[.,](?!0$)\d\d?$/u.test(text);
  return (AMOUNT_NAME.test(profile.words) && !isLongCode) || profile.mean(isSum) > 0.5;
}

/** Columns of one kind: those that share a name, and then the last one of each side. */
function pairsAmong(columns: SideColumn[], shared: SharedColumn[]): SharedColumn[] {
  const named = shared.filter((pair) => pair.every((column) => columns.includes(column)));
  const rest = columns.filter((column) => !named.flat().includes(column));
  return rest.length === 2 && sidesAmong(rest) === 2 ? [...named, [rest[0], rest[1]]] : named;
}

function textOver(columns: SideColumn[]): Field {
  const [left, right] = ['left', 'right'].map((of) =>
    columns.filter(({ side }) => side === of).map(({ name }) => name),
  );
  return left.length > 0 && right.length > 0
    ? { column: left, against: right, compare: 'text' }
    : { column: [...left, ...right], compare: 'text' };
}

function sidesAmong(columns: SideColumn[]): number {
  return new Set(columns.map(({ side }) => side)).size;
}

/** One row for each combination of cells, so that thousands of blank or equal rows count as one. */
function distinctRows(columns: SideColumn[]): number[] {
  const hashOf = (row: number, seed: number): number =>
    columns.reduce((hash, { column }) => mix(hash + column.codeAt(row)), seed);
  const keyOf = (row: number): number => (hashOf(row, ID_SEEDS[0]) >>> 11) * 2 ** 32 + (hashOf(row, ID_SEEDS[1]) >>> 0);
  return [...new Map(Array.from(columns[0].rows, (row) => [keyOf(row), row])).values()];
}
