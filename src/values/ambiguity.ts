import { InputError } from '../core/errors.js';

/** The keys of a model that say how values are spelt, each with its two answers. */
export const SPELLING_CHOICES = { order: ['dmy', 'mdy'], decimal: ['.', ','] } as const;

/** A column that reads in two ways, of which only the user knows the right one. */
export class AmbiguityError extends InputError {
  constructor(
    readonly column: string,
    readonly key: keyof typeof SPELLING_CHOICES,
    problem: string,
  ) {
    const [one, other] = SPELLING_CHOICES[key];
    super({
      code: 'ambiguous-spelling',
      problem,
      fix: `Give its field or rule "${key}": "${one}" or "${other}".`,
      details: { column, key },
    });
  }
}

export function isAmbiguous(fit: () => unknown): boolean {
  try {
    fit();
    return false;
  } catch (error) {
    if (error instanceof AmbiguityError) return true;
    throw error;
  }
}

/** New cells that are spelt otherwise than those to which a stored group was fitted. */
export function contradiction(problem: string, fix: string): InputError {
  return new InputError({ code: 'contradicting-spelling', problem, fix });
}
