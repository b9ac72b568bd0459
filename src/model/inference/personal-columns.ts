// Which columns say who a row is, for those who need a person's address or name and no model.
import type { Column } from '../../core/column.js';
import { tallyOf } from '../../values/tally.js';
import { byName } from '../column-name.js';
import { ColumnProfile } from './column-profile.js';
import { holdsNames, subjectOf } from './personal-names.js';
import { asksOnlyFor, mentions, plainWords } from './phrases.js';

const EMAIL = /^[^\s@]+@[^\s@.]+\.[^\s@]+$/;
const SAMPLE_VALUES = 200;

export function holdsEmails(profile: ColumnProfile): boolean {
  return profile.mostly((text) => EMAIL.test(text));
}

function profileOf(name: string, column: Column, rows: Int32Array): ColumnProfile {
  return new ColumnProfile(name, [tallyOf(column, rows, (cell) => typeof cell === 'string' && cell.trim() === '')]);
}

/** The column of each row's own e-mail address. One whose addresses repeat, such as a manager's, must say so itself. */
export function emailColumn(columns: ReadonlyMap<string, Column>, rows: Int32Array): string | undefined {
  const isOwn = ({ name }: ColumnProfile): boolean => asksOnlyFor(plainWords(name), 'email');
  const mayHoldEmails = ({ values }: Column): boolean =>
    values.slice(0, SAMPLE_VALUES).some((cell) => typeof cell === 'string' && cell.includes('@'));
  const found = [...columns]
    .filter(([, column]) => mayHoldEmails(column))
    .map(([name, column]) => profileOf(name, column, rows))
    .filter((profile) => holdsEmails(profile) && (isOwn(profile) || profile.uniqueness > 0.8))
    .sort((a, b) => Number(isOwn(b)) - Number(isOwn(a)) || b.distinct - a.distinct || byName(a.name, b.name));
  return found.at(0)?.name;
}

/** The columns of personal names, in the table's order. Those with a header that says so are enough. */
export function nameColumns(columns: ReadonlyMap<string, Column>, rows: Int32Array): string[] {
  const subject = subjectOf([...columns.keys()]);
  const among = (candidates: [string, Column][]): string[] =>
    candidates
      .map(([name, column]) => profileOf(name, column, rows))
      .filter((profile) => profile.filledRows > 0 && holdsNames(profile, subject))
      .map(({ name }) => name);
  const byHeader = among([...columns].filter(([name]) => mentions(plainWords(name), 'name')));
  return byHeader.length > 0
    ? byHeader
    : among([...columns].filter(([, { values }]) => values.length > rows.length / 2));
}

const GIVEN_NAME =
  /\b(?:(?:first|given|fore|christian) ?names?|vorname|prenom|voornaam|nombres?|nome|imie)\b|^(?:名|имя)$/;
const FAMILY_NAME =
  /\b(?:(?:last|family|sur) ?names?|(?:nach|familien)name|nom de famille|achternaam|apellidos?|cognome|sobrenome|apelido|nazwisko)\b|^(?:姓|фамилия)$/;

/** The columns that spell what a person is called, in the order of speech. A manager's name is not among them. */
export function ownNameColumns(columns: ReadonlyMap<string, Column>, rows: Int32Array): string[] {
  const all = nameColumns(columns, rows).sort((a, b) => a.length - b.length || byName(a, b));
  const own = all.filter((name) => asksOnlyFor(plainWords(name), 'name'));
  const names = own.length > 0 ? own : all;
  const [given, family] = [GIVEN_NAME, FAMILY_NAME].map((kind) => names.filter((name) => kind.test(plainWords(name))));
  const whole = names.find((name) => !given.includes(name) && !family.includes(name));
  const parts = [given.at(0), family.at(0)];
  // Beside "Vorname" or "Prénom", a bare "Name" or "Nom" is the family name.
  return [...new Set(parts.includes(undefined) ? [parts[0], whole ?? parts[1]] : parts)].flatMap((name) => name ?? []);
}
