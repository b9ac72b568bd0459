// Columns that say when and how a form was sent, who sent it, or that they agreed to it. Likeness in these means nothing.
import { isUnnamed } from '../column-name.js';
import { type ColumnProfile, countWords } from './column-profile.js';
import { holdsEmails } from './personal-columns.js';
import { holdsNames, type Subject, subjectOf } from './personal-names.js';
import { asksFor, mentions, plainWords } from './phrases.js';
import { isYesOrNo } from './scales.js';
import { toolsColumns } from './survey-tools.js';

const URL = /^(?:[a-z]{2,8}:\/\/|www\.)\S+$/i;
const IP_ADDRESS =
  /^(?:(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)\.){3}(?:25[0-5]|2[0-4]\d|1?\d?\d)|(?:[\da-f]{0,4}:){4,7}[\da-f]{1,4})$/i;
const HAS_DATE = /\d{4}|\d[/.-]\d+[/.-]\d/;
/** The Nordic countries write `14.07.49`. */
const HAS_SECONDS = /\d:\d\d:(?!00)\d\d|\d(?: klo?\.?)? \d\d?\.\d\d\.(?!00)\d\d$/;
const HAS_ODD_MINUTES = /(?<![\d:])\d\d?:\d[1-46-9]/;
const PHONE = /^'?\+?[\p{Nd}\s().x/-]{7,}$/u;
/** Led by a plus, a zero or a bracket, or grouped as no amount or date is. */
const DIALLED = /^'?[+0(]|^\d{3}[ .-]\d{3,4}[ .-]\d{4}$|^\d+(?: \d\d){3,}$/;
const NETWORK =
  /\b(?:linked ?in|instagram|facebook|twitter|tik ?tok|git ?hub|discord|slack|telegram|skype|we ?chat|orcid)\b/;
const LONGEST_ADDRESS_WORDS = 12;

/** What a table's headers say of it as a whole. */
export interface Form {
  subject: Subject;
  /** Whether a column says when each row was sent. */
  isStamped: boolean;
  /** Whether the file had no header, so that a column without one is no stray. */
  isHeaderless: boolean;
  toolsColumns: Map<string, string>;
}

export function formOf(headers: string[]): Form {
  return {
    subject: subjectOf(headers),
    isStamped: headers.some((header) => asksFor(plainWords(header), 'sent')),
    isHeaderless: headers.every(isUnnamed),
    toolsColumns: toolsColumns(headers),
  };
}

type Test = (profile: ColumnProfile, header: string, form: Form) => boolean;

const NO_ANSWERS: Record<string, Test> = {
  URLs: (profile) => profile.mostly((text) => URL.test(text)),
  'e-mail addresses': (profile, header) =>
    holdsEmails(profile) || (mentions(header, 'email') && profile.mean((text) => /@|^anonym/i.test(text)) > 0.5),
  'IP addresses': (profile) => profile.mostly((text) => IP_ADDRESS.test(text)),
  'when each row was sent': holdsTimestamps,
  'phone numbers': holdsPhoneNumbers,
  'user names': (profile, header) =>
    NETWORK.test(header) && profile.uniqueness > 0.5 && profile.mostly((text) => /^\S*[\p{L}@]\S*$/u.test(text)),
  'street addresses': holdsAddresses,
  names: (profile, _, { subject }) => holdsNames(profile, subject),
  'a consent box': holdsConsent,
  'remarks for the organiser': (_, header) => asksFor(header, 'remarks'),
};

/** What a column holds, if that is no answer to a question. */
export function noAnswerIn(profile: ColumnProfile, form: Form): string | undefined {
  const header = plainWords(profile.name);
  return Object.keys(NO_ANSWERS).find((content) => NO_ANSWERS[content](profile, header, form));
}

/** People choose round times. A clock does not. */
function holdsTimestamps(profile: ColumnProfile, header: string, { isStamped }: Form): boolean {
  if (!profile.mostly((text) => text.length < 50 && HAS_DATE.test(text))) return false;
  if (asksFor(header, 'sent')) return true;
  const isByClock = (text: string): boolean => HAS_SECONDS.test(text) || (isStamped && HAS_ODD_MINUTES.test(text));
  return profile.uniqueness > 0.5 && profile.mean(isByClock) > 0.5;
}

export function holdsPhoneNumbers(profile: ColumnProfile, header: string): boolean {
  const digitsIn = (text: string): number => text.replace(/\D/g, '').length;
  // People add words, as in "555-0142 after six".
  const mayBePhone = (text: string): boolean => PHONE.test(text) || (text.length < 50 && digitsIn(text) >= 7);
  if (mentions(header, 'phone')) return profile.mostly(mayBePhone);
  if (!profile.mostly((text) => PHONE.test(text))) return false;
  // Ten digits or more, never round and never shared, count nothing.
  const isPhone = (text: string): boolean =>
    digitsIn(text) >= 9 &&
    digitsIn(text) <= 14 &&
    !/^\(?[+-]?\d+\.\d+\)?$/.test(text) &&
    (DIALLED.test(text) || /^\d{7,}(?!000)\d{3}$/.test(text));
  return profile.uniqueness > 0.9 && profile.mostly(isPhone);
}

function holdsAddresses(profile: ColumnProfile, header: string): boolean {
  if (profile.uniqueness <= 0.5) return false;
  const isAddress = (text: string): boolean =>
    /\d/.test(text) &&
    /\p{L}/u.test(text) &&
    countWords(text) <= LONGEST_ADDRESS_WORDS &&
    mentions(plainWords(text), 'street');
  return asksFor(header, 'address') || profile.mostly(isAddress);
}

function holdsConsent(profile: ColumnProfile, header: string): boolean {
  if (profile.distinct > 3) return false;
  if (asksFor(header, 'consent') && (profile.distinct === 1 || profile.mostly(isYesOrNo))) return true;
  return profile.distinct <= 2 && profile.mean((text) => asksFor(plainWords(text), 'consent')) > 0.5;
}
