import { statSync } from 'node:fs';
import { InputError } from '../core/errors.js';

/** Refuses calls that would read standard input twice, or write over one of their own inputs. */
export function checkPaths(inputs: (string | undefined)[], output?: string): void {
  if (inputs.filter((path) => path === '-').length > 1)
    throw new InputError({
      code: 'input-read-twice',
      problem: 'Standard input (-) is named more than once, but can be read only once.',
      fix: 'Give the other inputs as files.',
    });
  const target = identityOf(output);
  if (target !== undefined && inputs.some((path) => identityOf(path) === target))
    throw new InputError({
      code: 'output-is-input',
      problem: `${output} is an input, and would be written over.`,
      fix: 'Give -o another name.',
    });
}

function identityOf(path: string | undefined): string | undefined {
  if (path === undefined || path === '-') return undefined;
  try {
    const file = statSync(path, { bigint: true });
    return file.isFile() ? `${file.dev}:${file.ino}` : undefined;
  } catch {
    // Reading or writing the path will say what is wrong with it.
    return undefined;
  }
}
