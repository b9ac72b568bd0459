import { readYesNo } from '../../values/yes-no.js';
import type { ColumnProfile } from './column-profile.js';
import { mentions, plainWords } from './phrases.js';

const MOST_STEPS = 12;
/** `4`, or `5 - Very much`, but not the band `3-5 years`. */
const NUMBERED_STEP = /^-?\d\d?(?:\.0)?(?:$|\s*[-–:=.(]\s*\p{L})/u;

export function isYesOrNo(text: string): boolean {
  return readYesNo(text) !== undefined;
}

/** Whether the answers are yes or no, or a rating: any question could have them, so they say nothing of which it is. */
export function isScale(profile: ColumnProfile): boolean {
  const isStep = (text: string): boolean =>
    NUMBERED_STEP.test(text) || isYesOrNo(text.split(/[,，、]/)[0]) || mentions(plainWords(text), 'scale');
  return profile.distinct <= MOST_STEPS && profile.mean(isStep) >= 0.5;
}
