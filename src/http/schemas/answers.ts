import * as z from 'zod';
import type { Note } from '../../core/notes.js';
import type { FieldShare, Match, PairExplanation } from '../../library/api/lists.js';
import type { Cycle, GroupStatus } from '../../library/api/records.js';
import type { Problem } from '../problem.js';
import { metadata, model, side } from './requests.js';

/** The library's types are the source. These schemas describe them for OpenAPI, and do not compile with a key more or less. */
export function described<Answer>() {
  return <Shape extends Record<keyof Answer, z.ZodType>>(
    shape: Shape & Record<Exclude<keyof Shape, keyof Answer>, never>,
  ) => z.object(shape as Shape);
}

const count = z.int().min(0);
const fraction = z.number().min(0).max(1);
const search = z.enum(['exact', 'lsh']).nullable();

export const noContent = z.undefined().describe('Done.');

export const next = z.string().nullable().describe('The cursor of the following page; null on the last.');

export const problem = described<Problem>()({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: z.string().describe('What kind of failure it is. It stays when the sentences are reworded.'),
  detail: z.string().describe('What went wrong, and where.'),
  fix: z.string().describe('What can be done about it.'),
  details: z.record(z.string(), z.unknown()).optional().describe('Facts for a program, under a few codes.'),
}).meta({ id: 'Problem', description: 'RFC 9457 problem details.' });

export const notes = z.array(
  described<Note>()({
    level: z.enum(['info', 'warning']),
    code: z.string(),
    message: z.string(),
    fix: z.string().optional(),
  }).meta({ id: 'Note' }),
);

export const node = z
  .object({ referenceId: z.string(), side, metadata, createdAt: z.date() })
  .meta({ id: 'Node', description: 'A stored node.' });

const fieldShare = described<FieldShare>()({
  label: z.string(),
  compare: z.string(),
  weight: z.number(),
  similarity: z.number(),
  share: z.number().describe('The shares of all fields add up to the score.'),
  values: z.record(z.string(), z.string()),
  partnerValues: z.record(z.string(), z.string()),
  shared: z.array(z.string()).optional().describe('Of a list field: the items that both have.'),
}).meta({ id: 'FieldShare', description: "What one field gives to a pair's score." });

export const match = described<Match>()({
  referenceId: z.string().describe("The partner's id."),
  score: fraction,
  rank: z.int().min(1),
  values: z.record(z.string(), z.string()).optional().describe('The columns that were asked for with "with".'),
  fields: z.array(fieldShare).optional().describe('With explain=true.'),
}).meta({ id: 'Match' });

export const pairExplanation = described<PairExplanation>()({
  referenceId: z.string(),
  matchedReferenceId: z.string(),
  verdict: z.enum(['listed', 'self', 'excluded', 'rule', 'threshold', 'rank', 'pending', 'approximate']),
  reason: z.string().describe('The verdict as a sentence.'),
  score: fraction,
  rank: z.int().nullable().describe('In the list, or else among all eligible partners.'),
  fields: z.array(fieldShare),
  brokenRules: z.array(z.object({ rule: z.string(), by: z.enum(['owner', 'partner', 'both']) })),
  excluded: z.boolean(),
  threshold: fraction,
  topK: count,
}).meta({ id: 'PairExplanation', description: 'Why a partner is, or is not, in a list.' });

export const cycle = described<Cycle>()({
  id: z.uuid(),
  domain: z.string(),
  group: z.string(),
  kind: z.enum(['full', 'incremental', 'idle']).nullable().describe('Null until a running cycle has decided.'),
  status: z.enum(['running', 'published', 'failed']),
  search,
  startedAt: z.date(),
  finishedAt: z.date().nullable(),
  nodes: count,
  nodesChanged: count,
  nodesLeftOut: count,
  exclusionsChanged: count,
  unreadableValues: count,
  listsSearched: count,
  listsWritten: count,
  matchesWritten: count,
  recall: fraction.nullable(),
  recallMargin: z.number().nullable(),
  error: z.string().nullable(),
  notes,
  progress: z.object({ stage: z.string(), done: z.number(), total: z.number().optional() }).nullable(),
}).meta({ id: 'Cycle', description: "One run that brings a group's lists up to date." });

export const group = described<GroupStatus>()({
  id: z.uuid(),
  domain: z.string(),
  name: z.string(),
  model,
  fittedModel: model.nullable().describe('With all that was inferred and fitted filled in. Null until it is fitted.'),
  previousModel: model.nullable().describe('What a rollback would bring back.'),
  preset: z.enum(['compatibility', 'linkage']),
  matchType: z.enum(['symmetric', 'bipartite']).nullable(),
  nodes: z.object({ left: count, right: count }),
  exclusions: count,
  pendingChanges: count,
  pendingErasures: count,
  pendingSince: z.date().nullable(),
  dueAt: z
    .date()
    .nullable()
    .describe(
      'When the lists go out of date with no write, as when an exclusion expires, or derived ages move at midnight UTC.',
    ),
  fresh: z.boolean().describe("Whether the lists reflect every change, the model's included."),
  publishedAt: z.date().nullable(),
  search,
  recall: fraction.nullable(),
  follows: z
    .array(
      z.object({
        relation: z.string(),
        side: z.enum(['left', 'right']),
        id: z.string().nullable(),
        pairs: z.array(z.string()).nullable(),
        oneWay: z.boolean(),
        watch: z.array(z.object({ table: z.string(), columns: z.array(z.string()) })),
        problems: notes,
      }),
    )
    .describe('The tables and views that it follows.'),
  lastCycle: cycle.nullable(),
}).meta({ id: 'Group', description: 'A group, with its model and how fresh its lists are.' });
