import { InputError, LimitError } from '../../core/errors.js';
import { needsMending } from '../../core/mend-text.js';

const NAME_BYTES = 255;
const REASON_BYTES = 512;

/** Names go into URLs, logs and terminals. A browser would resolve `.` and `..` away. */
export function checkedName(kind: 'group' | 'domain' | 'round', name: string): string {
  if (typeof name !== 'string' || /^(\s*|\.\.?)$|\p{Cc}/u.test(name) || needsMending(name)) {
    throw new InputError({
      code: 'bad-name',
      problem: `A ${kind} cannot be called ${JSON.stringify(name)}.`,
      fix: 'Give it a name that is not blank, "." or "..", and has no control characters.',
    });
  }
  if (Buffer.byteLength(name) <= NAME_BYTES) return name;
  throw new LimitError({
    code: 'name-too-long',
    problem: `The name of the ${kind} is longer than the limit of ${NAME_BYTES} bytes.`,
    fix: 'Give it a shorter one.',
  });
}

export function checkedReason(reason: unknown = ''): string {
  if (typeof reason === 'string' && !needsMending(reason) && Buffer.byteLength(reason) <= REASON_BYTES) return reason;
  throw new InputError({
    code: 'bad-argument',
    problem: `The reason is not text of at most ${REASON_BYTES} bytes.`,
    fix: 'Give a word or two, such as "blocked".',
  });
}
