import * as z from 'zod';
import type { AssignmentRow, AssignmentSummary } from '../../library/api/assignment.js';
import type { AssignmentPage, AssignmentRun } from '../../library/api/stored-assignment.js';
import { described, next, notes } from './answers.js';

const count = z.int().min(0);
const goal = z.enum(['total', 'fair', 'stable']);
const values = z.record(z.string(), z.string()).optional().describe('The columns that "with" names.');
const capacity = z.union([z.number(), z.string()], { error: 'must be a whole number, or a column' }).optional();

export const status = z.enum(['assigned', 'kept', 'unplaced']);

/** The library checks their ranges. */
export const assignSettings = {
  leftMax: capacity.describe('The partners of each left node, or their column. Default 1.'),
  rightMax: capacity.describe('The most partners of each right node, or their column. Default: an even share.'),
  rightMin: capacity.describe('The fewest partners of each right node, or their column. Default 0.'),
  goal: goal.optional(),
  odd: z.enum(['unplaced', 'trio']).optional().describe('In a symmetric group, what becomes of a node left over.'),
  overrideRules: z.boolean().optional().describe('Lets a kept pair stand though it is excluded or breaks a rule.'),
  keepCurrent: z.boolean().optional().describe('Keeps the standing pairs that are still allowed.'),
};

export const assignmentRun = described<AssignmentRun>()({
  id: z.uuid(),
  status: z.enum(['running', 'published', 'failed']),
  startedAt: z.date(),
  finishedAt: z.date().nullable(),
  progress: z.object({ stage: z.string(), done: count, total: count.optional() }).nullable(),
  error: z.object({ code: z.string(), message: z.string(), fix: z.string() }).nullable(),
  notes,
}).meta({ id: 'AssignmentRun', description: 'One try at an assignment.' });

const row = described<Omit<AssignmentRow, 'fields'>>()({
  referenceId: z.string(),
  matchedReferenceId: z.string().nullable(),
  score: z.number().nullable(),
  status,
  reason: z.string().nullable().describe('Why the place is open.'),
  values,
  matchedValues: values,
}).meta({ id: 'AssignmentRow', description: 'One place of a left node.' });

const summary = described<AssignmentSummary>()({
  goal,
  proof: z.enum(['optimal', 'stable', 'most-pairs', 'none']),
  pairs: count,
  kept: count,
  trios: count,
  scores: z
    .object({ sum: z.number(), mean: z.number(), min: z.number(), median: z.number(), max: z.number() })
    .nullable(),
  lowest: z.array(z.object({ referenceId: z.string(), matchedReferenceId: z.string(), score: z.number() })),
  placed: count,
  firstChoices: count,
  open: z.object({ places: count, nodes: count, reasons: z.array(z.object({ reason: z.string(), places: count })) }),
  loads: z.array(z.object({ partners: count, nodes: count })),
  evenShare: count.nullable(),
  fillingRightMax: count.nullable(),
  unmetMinimums: z.array(z.object({ referenceId: z.string(), minimum: count, partners: count, reason: z.string() })),
}).meta({ id: 'AssignmentSummary', description: 'The figures of an assignment, as it was published.' });

export const assignmentPage = described<AssignmentPage>()({
  run: assignmentRun
    .nullable()
    .describe('The latest. If it is running or has failed, the rest is from the one before.'),
  assignedAt: z.date().nullable().describe('Null until a run has published.'),
  round: z.string().nullable(),
  settings: z.object({ ...assignSettings, keep: z.array(z.array(z.string()).readonly()) }).nullable(),
  summary: summary.nullable(),
  rows: z.array(row),
  next,
});
