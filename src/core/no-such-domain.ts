import { NotFoundError } from './errors.js';

export function noSuchDomain(name: string): NotFoundError {
  return new NotFoundError({
    code: 'no-such-domain',
    problem: `There is no domain ${JSON.stringify(name)}.`,
    fix: 'Check the name. A domain is made by its first group or key.',
  });
}
