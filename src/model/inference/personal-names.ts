import { cellText } from '../../core/cell.js';
import type { ColumnProfile } from './column-profile.js';
import { asksFor, mentions, plainWords } from './phrases.js';

const ABOUT_PEOPLE = /\b(?:age|gender|sex|birth|birthday|born|dob|e ?mail|occupation|hobbies|interests|skills)\b/;
const ABOUT_PRODUCTS = /\b(?:price|brand|manufacturer|sku|product)\b/;
/** A header that asks for someone, though not for a name. */
const ASKS_WHO = /^(?:who|qui|quien|quem|wer|chi|кто) |\b(?:manager|supervisor|parent|guardian|referee|spouse)$/;
const NAME_SHAPE =
  /^\p{Lu}[\p{L}\p{M}.'’-]*(?:,? (?:(?:van|von|de|der|da|dos|del|la|bin|al) )*\p{Lu}[\p{L}\p{M}.'’-]*){0,3}$/u;
/** Given and family names that are common somewhere, and are seldom anything else. */
const COMMON_NAMES = new Set(
  `adam ahmed aisha alex ali alice amir ana andrea andrew anna anne antonio ben carlos carmen chen chloe chris claire
  daniel david diego elena elizabeth emily emma eva fatima fernandez francesco garcia george giulia gomez gonzalez hannah
  hans hassan ibrahim isabel ivan jack james jan jane javier jean jennifer jessica joao john johnson jonas jones jorge jose
  joseph juan julia julie kate khan kim kumar laura lea lee lena leo li liam linda lisa liu lopez luca lucas lucia luis
  lukas manuel marco maria marie mark marta martin martinez mary mehmet mia michael miguel mohamed mohammed muhammad
  muller nguyen nina noah olga oliver olivia omar pablo patel paul paula pedro perez peter pierre priya rahul raj richard
  robert rodriguez rosa rossi sam sanchez santos sara sarah sato schmidt sharma silva singh smith sofia sophie susan
  suzuki tanaka taylor thomas tom wang wei william williams wilson yang yuki yusuf zhang
  александр алексей анна андрей дмитрий екатерина елена иван мария наталья ольга сергей`.split(/\s+/),
);
/** The commonest family names of China, Japan and Korea, with a given name after them. */
const EAST_ASIAN_NAME =
  /^(?:[王李张張刘劉陈陳杨楊黄赵吴周徐孙马朱胡郭何林김이박최정강조윤장임]|佐藤|鈴木|高橋|田中|伊藤|渡辺|山本|中村|小林|加藤)\s?\p{L}{1,2}$/u;
const FEWEST_ROWS_BY_VALUES = 5;

/** What a table's rows are. It decides whether a column called `name` describes them. */
export type Subject = 'people' | 'products' | 'unknown';

export function subjectOf(headers: string[]): Subject {
  const words = headers.map(plainWords);
  const isOfPeople = (header: string): boolean =>
    ABOUT_PEOPLE.test(header) || asksFor(header, 'email') || asksFor(header, 'sensitive');
  if (words.some(isOfPeople)) return 'people';
  return words.some((header) => ABOUT_PRODUCTS.test(header)) ? 'products' : 'unknown';
}

export function holdsNames(profile: ColumnProfile, subject: Subject): boolean {
  const words = plainWords(profile.name);
  const isBare = words === 'person' || (mentions(words, 'name') && /^(?:name|nom|nombre|nome|naam)$/.test(words));
  const isFullName = (text: string): boolean => text.includes(' ') && NAME_SHAPE.test(text);
  if (ASKS_WHO.test(words) && profile.uniqueness > 0.5 && profile.mostly(isFullName)) return true;
  if (!isBare) return asksFor(words, 'name') ? !profile.mostly(isDigits) : readAsNames(profile);
  if (subject !== 'unknown') return subject === 'people' && !profile.mostly(isDigits);
  return profile.uniqueness > 0.5 && profile.mostly((text) => NAME_SHAPE.test(text) || /^\p{L}+$/u.test(text));
}

/** `Nombre` is also French for a number. */
function isDigits(text: string): boolean {
  return /^\d+$/.test(text);
}

function readAsNames(profile: ColumnProfile): boolean {
  if (profile.filledRows < FEWEST_ROWS_BY_VALUES || profile.uniqueness < 0.7) return false;
  if (profile.mean((text) => EAST_ASIAN_NAME.test(text)) >= 0.4) return true;
  if (!profile.mostly((text) => NAME_SHAPE.test(text))) return false;
  // One such word again and again is a place or a brand, such as San Pablo.
  const commonIn = (text: string): string[] =>
    plainWords(text)
      .split(' ')
      .filter((word) => COMMON_NAMES.has(word));
  const met = new Set(profile.sample.flatMap(([cell]) => commonIn(cellText(cell))));
  return met.size >= 3 && profile.mean((text) => commonIn(text).length > 0) >= 0.2;
}
