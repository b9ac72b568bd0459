import { InputError, LimitError } from '../../core/errors.js';
import { needsMending } from '../../core/mend-text.js';

const NAME_BYTES = 255;

/** Names go into URLs, logs and terminals. A browser would resolve `.` and `..` away. */
export function checkedName(kind: 'group' | 'domain', name: string): string {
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
