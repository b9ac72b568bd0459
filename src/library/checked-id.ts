import { InputError, LimitError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { needsMending } from '../core/mend-text.js';

/** An id given in a call. Unlike a file's, it is taken as it is, spaces included; a whole number gives its digits. */
export function checkedId(given: unknown): string {
  const id = typeof given === 'bigint' || Number.isSafeInteger(given) ? String(given) : given;
  if (typeof id !== 'string' || id.trim() === '') {
    throw new InputError({
      code: 'bad-id',
      problem: 'An id is blank, or is not text.',
      fix: 'Give each id as text that is not blank.',
    });
  }
  if (Buffer.byteLength(id) > LIMITS.idBytes) {
    throw new LimitError({
      code: 'id-too-long',
      problem: `An id is longer than the limit of ${LIMITS.idBytes} bytes an id.`,
      fix: 'Use a shorter one, such as its hash.',
    });
  }
  if (!needsMending(id)) return id;
  throw new InputError({
    code: 'bad-id',
    problem: `The id ${JSON.stringify(id)} holds a NUL or a lone surrogate.`,
    fix: 'Remove that character.',
  });
}
