import * as z from 'zod';
import { InputError } from '../core/errors.js';
import { LIMITS } from '../core/limits.js';
import { closedObject, describeFault } from '../core/schema-faults.js';
import { GOALS, ODD_CHOICES } from './assign-settings.js';

const LONGEST_ROUND_NAME = 100;

const text = z.string().min(1);

function capacity(most: number): z.ZodOptional<z.ZodUnion<readonly [z.ZodInt, z.ZodString]>> {
  const error = `must be a whole number from 0 to ${most.toLocaleString('en')}, or a column`;
  return z.union([z.int().min(0, error).max(most, error), text], { error }).optional();
}

export const assignSchema = closedObject({
  leftMax: capacity(LIMITS.leftMax),
  rightMax: capacity(LIMITS.nodesPerGroup),
  rightMin: capacity(LIMITS.nodesPerGroup),
  goal: z.enum(GOALS).optional(),
  odd: z.enum(ODD_CHOICES).optional(),
  keep: z
    .union([text, z.array(z.tuple([text, text]))], {
      error: 'must be pairs of ids, as [["a", "b"]], or the path of a file',
    })
    .optional(),
  overrideRules: z.boolean().optional(),
  keepCurrent: z.boolean().optional(),
  round: text.max(LONGEST_ROUND_NAME).optional(),
});

export function checkAssignChoices(choices: unknown): void {
  const { error } = assignSchema.safeParse(choices, { error: describeFault });
  if (!error) return;
  throw new InputError({
    code: 'bad-argument',
    problem: error.issues.map(({ path, message }) => `${path.join('.')} ${message}`.replace(/[^?]$/, '$&.')).join('\n'),
    fix: 'Correct the call.',
  });
}
