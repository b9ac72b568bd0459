import * as z from 'zod';
import type { Field } from '../comparators/field.js';
import { COMPARATORS } from '../comparators/registry.js';
import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { PLAIN_RULES } from '../rules/registry.js';
import type { Rule } from '../rules/rule.js';
import { normaliseCategory } from '../values/category.js';
import { assignSchema } from './assign-schema.js';
import type { Derivation, Model } from './model.js';
import { closedObject, describeFault, oneKindOf } from '../core/schema-faults.js';

const MOST_FAULTS = 20;
const MOST_INNER_RULES = 100;

const column = z.string().min(1);

const sideName = z.string().min(1).max(60);

/** Within these bounds, no sum or ratio of weights overflows. */
const weight = z.number().positive({ abort: true }).min(1e-100).max(1e100);

const similarity = z.number().min(0).max(1);

const ifBlank = z.union([similarity, closedObject({ column: similarity.optional(), against: similarity.optional() })], {
  error: 'must be a number from 0 to 1, or {"column": number, "against": number}',
});

/** Reports what `faultOf` finds, once each key is valid. */
function withFaults<Given>(schema: z.ZodType, faultOf: (given: Given) => string | undefined): z.ZodType<Given, Given> {
  return (schema as z.ZodType<Given, Given>).superRefine((given, context) => {
    const message = faultOf(given);
    if (message) context.addIssue({ code: 'custom', message });
  });
}

const field = withFaults<Field>(
  oneKindOf(
    'compare',
    Object.entries(COMPARATORS).map(([kind, comparator]) =>
      closedObject({
        compare: z.literal(kind),
        ...comparator.options(z),
        weight: weight.optional(),
        ifBlank: ifBlank.optional(),
      }),
    ),
  ),
  (given) => COMPARATORS[given.compare].faultOf?.(given),
);

const plainKinds = (common: z.ZodRawShape): z.ZodObject[] =>
  Object.entries(PLAIN_RULES).map(([name, kind]) =>
    closedObject({ rule: z.literal(name), ...kind.options(z), ...common }),
  );
const faultOfRule = (given: Rule): string | undefined =>
  'rules' in given ? undefined : PLAIN_RULES[given.rule].faultOf?.(given);

const mutual = z.boolean().optional();
const innerRules = z
  .array(withFaults(oneKindOf('rule', plainKinds({})), faultOfRule))
  .min(1)
  .max(MOST_INNER_RULES);
const combinedKinds = ['any', 'none'].map((name) => closedObject({ rule: z.literal(name), rules: innerRules, mutual }));
const rule = withFaults(oneKindOf('rule', [...plainKinds({ mutual }), ...combinedKinds]), faultOfRule);

const derivation = withFaults<Derivation>(
  closedObject({
    yearsSince: column.optional(),
    daysSince: column.optional(),
    order: z.enum(['dmy', 'mdy']).optional(),
  }),
  (given) =>
    'yearsSince' in given === 'daysSince' in given
      ? 'needs either "yearsSince" or "daysSince": a column of dates'
      : undefined,
);

const partition = closedObject({ column, left: z.string(), right: z.string() }).refine(
  ({ left, right }) => normaliseCategory(left) !== normaliseCategory(right),
  'needs different values for "left" and "right"',
);

export const modelSchema: z.ZodType<Model, Model> = closedObject({
  id: z
    .union([column, closedObject({ left: column.optional(), right: column.optional() })], {
      error: 'must be a column, or {"left": column, "right": column}',
    })
    .optional(),
  sideNames: closedObject({ left: sideName.optional(), right: sideName.optional() }).optional(),
  people: z.boolean().optional(),
  fields: z.array(field).max(LIMITS.columns).optional(),
  rules: z.array(rule).max(LIMITS.columns).optional(),
  topK: z.int().min(1).max(LIMITS.topK).optional(),
  threshold: z.number().min(0).max(1).optional(),
  matchType: z.enum(['auto', 'symmetric', 'bipartite']).optional(),
  partition: partition.optional(),
  search: z.enum(['auto', 'exact', 'lsh']).optional(),
  recall: z.number().positive().max(1).optional(),
  derive: z.record(column, derivation).optional(),
  today: z.iso.date('must be a date such as "2031-03-25"').optional(),
  balance: similarity.optional(),
  missing: z.array(z.string()).optional(),
  assign: assignSchema.optional(),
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
  const only = lines[0].startsWith(`${source} `) ? lines[0] : `${source}: ${lines[0]}`;
  throw new InputError({
    code: 'bad-model',
    problem: lines.length === 1 ? only : [`${source} has ${faults.length} faults:`, ...lines].join('\n  '),
    fix: 'Correct the model.',
  });
}
