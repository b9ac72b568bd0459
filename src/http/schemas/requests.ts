import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import type { IdPair } from '../../core/node-table.js';
import type { GroupStatus } from '../../library/api/records.js';
import { modelJsonSchema } from '../../library/model-json-schema.js';
import { LIMITS } from '../../core/limits.js';

type Model = GroupStatus['model'];

export const GROUP_URL = '/v1/domains/:domain/groups/:group';

export const id = z
  .string()
  .refine((text) => Buffer.byteLength(text) <= LIMITS.idBytes, `is longer than the limit of ${LIMITS.idBytes} bytes`);

export const domainPath = z.object({ domain: z.string() });
export const groupPath = domainPath.extend({ group: z.string() });
export const nodePath = groupPath.extend({ id: id.describe("The node's id, percent-encoded.") });
export const pairPath = nodePath.extend({ other: id.describe("The partner's id, percent-encoded.") });

export const side = z.enum(['left', 'right']);

export function countUpTo(most: number, least = 1): z.ZodType<number> {
  const number = (given: unknown): unknown => (typeof given === 'string' && /^-?\d+$/.test(given) ? +given : given);
  return z.preprocess(number, z.int().min(least).max(most));
}

// A query refuses unknown keys, since a misspelt `side` would quietly mean the other node.
export const noQuery = z.strictObject({}, { error: 'must be left out: this route takes none' });

export const sideQuery = closedObject({ side: side.default('left').describe('Whose list, or which node, is meant.') });

export const listQuery = closedObject({
  ...sideQuery.shape,
  limit: countUpTo(LIMITS.topK).optional().describe("At most this many matches. Default: the model's topK."),
  explain: z
    .enum(['true', 'false'])
    .transform((word) => word === 'true')
    .optional()
    .describe("Adds each field's share to each match."),
});

export const pageQuery = closedObject({
  cursor: z.string().optional().describe('The "next" of the page before.'),
  limit: countUpTo(1000).optional().describe('Items on a page. Default 100.'),
});

const isId = (id: unknown): boolean => typeof id === 'string' || Number.isSafeInteger(id);
const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(isId);

/** Checked by hand, since a schema for each of 50,000 pairs would hold the event loop. */
export const pairs = z
  .unknown()
  .superRefine((given, faults) => {
    if (!Array.isArray(given)) return faults.addIssue('must be an array');
    const at = given.findIndex((pair) => !isPair(pair));
    const message = 'must be two ids, each text or a whole number below 2^53: [leftId, rightId]';
    if (at >= 0) faults.addIssue({ code: 'custom', path: [at], message });
  })
  .meta({
    type: 'array',
    items: { type: 'array', items: { type: ['string', 'integer'] }, minItems: 2, maxItems: 2 },
    description: 'Each is a left id and a right id.',
  }) as z.ZodType<IdPair[]>;

export const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], {
    error: 'must be a time such as 2030-01-31T09:00:00Z, with any + written %2B',
  })
  .transform((text) => new Date(text));

/** Only an object, since the library would take text for a path. The library checks the rest. */
export const model = (z.looseObject({}) as z.ZodType as z.ZodType<Model, Model>).meta({
  ...modelJsonSchema(),
  id: 'Model',
  description: 'What is scored, and who is eligible.',
});

export const metadata = z.looseObject({}).describe('Values by column. Numbers keep their digits.');

/** Read its `metadata` with `metadataText`: the parsed one has rounded numbers. */
export const metadataBody = closedObject({ metadata });
