import { LIMITS } from '../core/limits.js';
import { HttpError } from './problems.js';

/** The size is judged first, since an answer may name one large value a thousand times. */
export function answerJson(answer: unknown): string {
  if (leastLength(answer) > LIMITS.answerBytes) throw answerTooLarge();
  const json = JSON.stringify(answer);
  if (Buffer.byteLength(json) > LIMITS.answerBytes) throw answerTooLarge();
  return json;
}

/** Never more than the length of the value's JSON. It stops counting at the limit. */
function leastLength(value: unknown): number {
  if (typeof value === 'string') return value.length;
  if (typeof value !== 'object' || value === null) return 0;
  let length = 2;
  if (Array.isArray(value)) {
    for (let at = 0; at < value.length && length <= LIMITS.answerBytes; at++) length += 1 + leastLength(value[at]);
    return length;
  }
  for (const key in value) {
    const member = (value as Record<string, unknown>)[key];
    if (member !== undefined) length += key.length + 4 + leastLength(member);
    if (length > LIMITS.answerBytes) break;
  }
  return length;
}

function answerTooLarge(): HttpError {
  return new HttpError(400, {
    code: 'answer-too-large',
    problem: `The answer would be larger than the limit of ${LIMITS.answerBytes / 2 ** 20} MiB.`,
    fix: 'Ask for fewer items with ?limit, or leave out ?explain.',
  });
}
