import type { FastifySchemaCompiler } from 'fastify';
import * as z from 'zod';
import { InputError } from '../core/errors.js';
import { describeFault } from '../core/schema-faults.js';

const PART_NAMES: Record<string, string> = { body: 'The body', params: 'The path', querystring: 'The query' };
const MOST_FAULTS = 10;

/** Checks a part of a request with its zod schema, and words the faults as those of a model file are. */
export const validateWithZod: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart = 'body' }) =>
  (given: unknown) => {
    // Fastify gives null for a request with no body.
    const result = schema.safeParse(given ?? undefined, { error: describeFault });
    return result.success ? { value: result.data } : { error: invalid(PART_NAMES[httpPart], result.error) };
  };

function invalid(part: string, { issues }: z.ZodError): InputError {
  const faults = issues.slice(0, MOST_FAULTS).map(({ path, message }) => {
    const subject = path.length === 0 ? part : `${part}'s ${z.core.toDotPath(path)}`;
    return `${subject} ${message}${message.endsWith('?') ? '' : '.'}`;
  });
  if (issues.length > MOST_FAULTS) faults.push(`There are ${issues.length - MOST_FAULTS} more faults.`);
  return new InputError({
    code: 'bad-request',
    problem: faults.join('\n'),
    fix: 'Correct the request. /openapi.json describes each one.',
  });
}
