import type { ColumnProfile } from './column-profile.js';

const URL = /^(?:[a-z]{2,8}:\/\/|www\.)\S+$/i;
const EMAIL = /^[^\s@]+@[^\s@.]+\.[^\s@]+$/;
const PHONE_NAME = /\b(?:(?:tele|cell)?phone|mobile|tel|fax)\b/;
const PHONE = /^\+?[\d\s().x/-]{7,}$/;
const PERSONAL_NAME =
  /\b(?:(?:first|last|full|given|family|middle|maiden|nick|sur|fore|user|display|screen|f|l) ?name|(?:applicant|candidate|client|contact|customer|employee|guest|host|member|mentee|mentor|owner|patient|person|player|student|your) name)s?$/;
const ABOUT_PEOPLE = /\b(?:age|gender|sex|birth|birthday|born|dob|e ?mail|occupation|hobbies|interests|skills)\b/;
const ABOUT_PRODUCTS = /\b(?:price|brand|manufacturer|sku|product)\b/;
const NAME_SHAPE =
  /^\p{Lu}[\p{L}\p{M}.'’-]*(?:,? (?:(?:van|von|de|der|da|del|bin|al) )*\p{Lu}[\p{L}\p{M}.'’-]*){0,2}$/u;

/** What a table's rows are. It decides whether a column called `name` describes them. */
export type Subject = 'people' | 'products' | 'unknown';

/** Takes the headers as words. */
export function subjectOf(headers: string[]): Subject {
  if (headers.some((words) => ABOUT_PEOPLE.test(words))) return 'people';
  return headers.some((words) => ABOUT_PRODUCTS.test(words)) ? 'products' : 'unknown';
}

/** What a column holds, if it says who a row is or how to reach it rather than what it is like. */
export function identifyingContent(profile: ColumnProfile, subject: Subject): string | undefined {
  if (profile.mostly((text) => URL.test(text))) return 'URLs';
  if (profile.mostly((text) => EMAIL.test(text))) return 'e-mail addresses';
  if (PHONE_NAME.test(profile.words) && profile.mostly((text) => PHONE.test(text))) return 'phone numbers';
  if (PERSONAL_NAME.test(profile.words)) return 'personal names';
  if (profile.words !== 'name' && profile.words !== 'person') return undefined;
  if (subject !== 'unknown') return subject === 'people' ? 'personal names' : undefined;
  const isName = (text: string): boolean => NAME_SHAPE.test(text) || /^\p{L}+$/u.test(text);
  return profile.uniqueness > 0.5 && profile.mostly(isName) ? 'proper names' : undefined;
}
