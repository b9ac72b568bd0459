import type { ColumnProfile } from './column-profile.js';

const URL = /^(?:[a-z]{2,8}:\/\/|www\.)\S+$/i;
const EMAIL = /^[^\s@]+@[^\s@.]+\.[^\s@]+$/;
const PHONE_NAME = /\b(?:(?:tele|cell)?phone|mobile|tel|fax)\b/;
const PHONE = /^\+?[\d\s().x/-]{7,}$/;
const PERSONAL_NAME =
  /\b(?:(?:first|last|full|given|family|middle|maiden|nick|sur|fore|user|display|screen|f|l) ?name|(?:applicant|candidate|client|contact|customer|employee|guest|host|member|mentee|mentor|owner|patient|person|player|student|your) name)s?$/;
const ABOUT_PEOPLE = /\b(?:age|gender|sex|birth|birthday|born|dob|e ?mail|occupation|hobbies|interests|skills)\b/;
const NAME_SHAPE =
  /^\p{Lu}[\p{L}\p{M}.'’-]*(?:,? (?:(?:van|von|de|der|da|del|bin|al) )*\p{Lu}[\p{L}\p{M}.'’-]*){0,2}$/u;

/** Whether a table's headers, as words, show that its rows are people. */
export function isAboutPeople(headers: string[]): boolean {
  return headers.some((words) => ABOUT_PEOPLE.test(words));
}

/** What a column holds, if it says who a row is or how to reach it rather than what it is like. */
export function identifyingContent(profile: ColumnProfile, aboutPeople: boolean): string | undefined {
  if (profile.mostly((text) => URL.test(text))) return 'URLs';
  if (profile.mostly((text) => EMAIL.test(text))) return 'e-mail addresses';
  if (PHONE_NAME.test(profile.words) && profile.mostly((text) => PHONE.test(text))) return 'phone numbers';
  if (PERSONAL_NAME.test(profile.words)) return 'personal names';
  if (profile.words !== 'name' && profile.words !== 'person') return undefined;
  if (aboutPeople) return 'personal names';
  return profile.uniqueness > 0.5 && profile.mostly((text) => NAME_SHAPE.test(text)) ? 'proper names' : undefined;
}
