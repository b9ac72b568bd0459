// The kinds of line in a dump. A group's line comes first, and each of the others belongs to the last line of the kind
// that it is `under`.
import * as z from 'zod';
import type { Model } from '../../model/model.js';

const count = z.int().min(0);
const bySide = <Value extends z.ZodType>(value: Value): z.ZodObject<{ left: Value; right: Value }, z.core.$strict> =>
  z.strictObject({ left: value, right: value });
const anObject = z.record(z.string(), z.unknown());
/** Only its outline. The checksum vouches for the rest. */
const fitted = z.looseObject({ bipartite: z.boolean(), fields: z.array(anObject), rules: z.array(anObject) });

/** Few of these are in a dump, so they pass through JavaScript. */
export const singleLine = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('group'),
    name: z.string(),
    model: anObject as z.ZodType as z.ZodType<Model>,
    preset: z.enum(['compatibility', 'linkage']),
    idColumns: bySide(z.string().optional()),
    blankColumns: bySide(z.array(z.string()).optional()),
    hasRightFile: z.boolean(),
    sidesShareIds: z.boolean(),
    bipartite: z.boolean().nullable(),
    feed: z.boolean(),
  }),
  z.strictObject({
    type: z.literal('fit'),
    nodes: bySide(count),
    inference: z.looseObject({ fields: z.array(anObject), reasons: z.array(anObject) }).nullable(),
    fitted,
  }),
  z.strictObject({
    type: z.literal('assignment'),
    current: z.boolean(),
    round: z.string().nullable(),
    startedAt: z.iso.datetime(),
    assignedAt: z.iso.datetime(),
    bipartite: z.boolean(),
    settings: anObject,
    summary: anObject,
    words: anObject,
    redactedWords: anObject.nullable(),
    // An erasure takes it.
    fitted: fitted.nullable(),
  }),
]);

export type Line<Type> = Extract<z.infer<typeof singleLine>, { type: Type }>;

interface RowKind {
  table: string;
  under: 'group' | 'fit' | 'assignment';
  /** The column that holds the id of what they are under. */
  parent: string;
  /** By a line's key, the column and its type. Those of the primary key come first. */
  columns: Record<string, readonly [column: string, type: string]>;
  keyLength: number;
}

const side = ['side', 'text'] as const;
const referenceId = ['reference_id', 'text'] as const;
const matchedReferenceId = ['matched_reference_id', 'text'] as const;

/** Each of these lines is a row of a table. Postgres writes and reads them, so that numbers keep their digits. */
export const ROW_KINDS = {
  allowance: {
    table: 'kept_allowances',
    under: 'fit',
    parent: 'fit_id',
    columns: { side, referenceId, allowance: ['allowance', 'integer'] },
    keyLength: 2,
  },
  node: {
    table: 'nodes',
    under: 'group',
    parent: 'group_id',
    columns: { side, referenceId, createdAt: ['created_at', 'timestamptz'], metadata: ['metadata', 'jsonb'] },
    keyLength: 2,
  },
  exclusion: {
    table: 'exclusions',
    under: 'group',
    parent: 'group_id',
    columns: {
      referenceId,
      matchedReferenceId,
      hiddenFrom: ['hidden_from', 'text'],
      reason: ['reason', 'text'],
      expiresAt: ['expires_at', 'timestamptz'],
    },
    keyLength: 4,
  },
  place: {
    table: 'assignment_rows',
    under: 'assignment',
    parent: 'run_id',
    columns: {
      referenceId,
      place: ['place', 'integer'],
      matchedReferenceId,
      score: ['score', 'integer'],
      status: ['status', 'text'],
      reason: ['reason', 'text'],
      wasNamed: ['was_named', 'boolean'],
      overridden: ['overridden', 'text[]'],
    },
    keyLength: 2,
  },
  departure: {
    table: 'assignment_departures',
    under: 'assignment',
    parent: 'run_id',
    columns: { side, referenceId },
    keyLength: 2,
  },
} satisfies Record<string, RowKind>;

export type RowType = keyof typeof ROW_KINDS;
