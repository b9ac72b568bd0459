import { z } from 'zod';
import { InputError } from '../errors.js';
import { LIMITS } from '../limits.js';
import { normaliseCategory } from '../values/category.js';
import type { Model } from './model.js';
import { closedObject, describeFault, oneKindOf } from './schema-faults.js';

const MOST_FAULTS = 20;

const column = z.string().min(1);
const place = z.tuple([column, column], 'must name two columns: [latitude, longitude]');
const columns = z.union([column, z.array(column).min(1)], 'must be the name of a column, or an array of names');
const scale = z.number().positive().optional();
const separator = z.string().min(1).optional();
const decimal = z.enum(['.', ',']).optional();
const order = z.enum(['dmy', 'mdy']).optional();
const over = z.enum(['union', 'column', 'against']).optional();
const levels = z
  .array(z.string().regex(/\S/, 'must not be blank'))
  .min(2)
  .refine((words) => new Set(words.map(normaliseCategory)).size === words.length, 'must not name a level twice')
  .optional();

const weight = z.number().positive().optional();
const ofColumn = { column, against: column.optional(), weight };
const field = oneKindOf('compare', [
  closedObject({ compare: z.literal('category'), ...ofColumn }),
  closedObject({ compare: z.literal('list'), ...ofColumn, separator, over }),
  closedObject({ compare: z.literal('number'), ...ofColumn, scale, levels, decimal }),
  closedObject({ compare: z.literal('date'), ...ofColumn, scale, order }),
  closedObject({ compare: z.literal('geo'), column: place, against: place.optional(), weight, scale }),
  closedObject({ compare: z.literal('vector'), ...ofColumn }),
  closedObject({ compare: z.literal('text'), column: columns, against: columns.optional(), weight }),
]);

const mutual = z.boolean().optional();
const km = z.union([z.number().nonnegative(), column], 'must be a distance of 0 or more, or the name of a column');
const limits = { min: column.optional(), max: column.optional() };
const rule = oneKindOf('rule', [
  closedObject({ rule: z.literal('same'), column, mutual }),
  closedObject({ rule: z.literal('different'), column, mutual }),
  closedObject({ rule: z.literal('shares'), column, separator, mutual }),
  closedObject({ rule: z.literal('near'), column: place, km, mutual }),
  closedObject({ rule: z.literal('among'), column, wanted: column, separator, mutual }),
  closedObject({ rule: z.literal('between'), column, ...limits, decimal, order, mutual }).refine(
    ({ min, max }) => min !== undefined || max !== undefined,
    'needs "min" or "max": the column of a node\'s own limit',
  ),
]);

const partition = closedObject({ column, left: z.string(), right: z.string() }).refine(
  ({ left, right }) => normaliseCategory(left) !== normaliseCategory(right),
  'needs different values for "left" and "right"',
);

export const modelSchema: z.ZodType<Model, Model> = closedObject({
  id: column.optional(),
  fields: z.array(field).max(LIMITS.columns).optional(),
  rules: z.array(rule).max(LIMITS.columns).optional(),
  topK: z.int().min(1).max(LIMITS.topK).optional(),
  threshold: z.number().min(0).max(1).optional(),
  matchType: z.enum(['auto', 'symmetric', 'bipartite']).optional(),
  partition: partition.optional(),
  search: z.enum(['auto', 'exact', 'lsh']).optional(),
  recall: z.number().positive().max(1).optional(),
  missing: z.array(z.string()).optional(),
}).refine((model) => model.matchType !== 'symmetric' || model.partition === undefined, {
  path: ['partition'],
  error: 'makes two sides, so "matchType" cannot be "symmetric"',
});

/** Checks a model, and reports all its faults at once. `source` is what the message calls it. */
export function parseModel(value: unknown, source: string): Model {
  const result = modelSchema.safeParse(value, { error: describeFault });
  if (result.success) return result.data;

  const faults = result.error.issues.map(({ path, message }) => `${z.core.toDotPath(path) || 'the model'} ${message}`);
  const lines = faults.slice(0, MOST_FAULTS).map((fault) => (fault.endsWith('?') ? fault : `${fault}.`));
  if (faults.length > MOST_FAULTS) lines.push(`and ${faults.length - MOST_FAULTS} more.`);
  throw new InputError({
    problem:
      lines.length === 1 ? `${source}: ${lines[0]}` : [`${source} has ${faults.length} faults:`, ...lines].join('\n  '),
    fix: 'Correct the model. `matchloom model FILE` prints a valid one to start from.',
  });
}
