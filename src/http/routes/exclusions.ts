import * as z from 'zod';
import { HIDDEN_FROM } from '../../core/exclusion.js';
import { closedObject } from '../../core/schema-faults.js';
import type { Note } from '../../core/notes.js';
import type { StoredExclusion } from '../../library/api/exclusions.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, id, noQuery, pageQuery, pairs, time } from '../schemas/requests.js';

const URL = `${GROUP_URL}/exclusions`;

const shared = { tags: ['exclusions'], params: groupPath, querystring: noQuery };

const named = {
  pairs,
  reason: z.string().optional().describe('Default: empty. A pair is barred while it has any reason.'),
  hiddenFrom: z
    .enum(HIDDEN_FROM)
    .optional()
    .describe(
      'Whose list loses the other: "reference" is the first id of each pair, "matched" the second. Default: both.',
    ),
};

const exclusion = answers
  .described<StoredExclusion>()({
    referenceId: z.string().describe('The left node.'),
    matchedReferenceId: z.string(),
    hiddenFrom: z.enum(HIDDEN_FROM),
    reason: z.string(),
    expiresAt: z.date().nullable(),
  })
  .meta({ id: 'Exclusion' });

const list = {
  ...shared,
  operationId: 'listExclusions',
  summary: "A group's exclusions, by id, expired ones too",
  querystring: closedObject({
    ...pageQuery.shape,
    id: id.optional().describe('Keeps those that name this id, in either place.'),
    reason: z.string().optional(),
  }),
  response: { 200: z.object({ exclusions: z.array(exclusion), next: answers.next }) },
};

const exclude = {
  ...shared,
  body: closedObject({ ...named, expiresAt: time.nullish().describe('When the exclusions end. Default: never.') }),
  operationId: 'exclude',
  summary: 'Bar pairs, at once',
  response: {
    200: z.object({
      changed: z.int().describe('Exclusions that are new, or have another end than before.'),
      notes: answers.notes,
    }),
  },
};

const allow = {
  ...shared,
  body: closedObject(named),
  operationId: 'allow',
  summary: 'Undo the exclusions of one reason and direction',
  response: { 200: z.object({ changed: z.int().describe('Exclusions that were there.'), notes: answers.notes }) },
};

export function exclusionRoutes(app: App, { loom }: ServerParts): void {
  app.get(URL, { schema: list, config: { access: 'read' } }, async ({ query }, reply) => {
    const { items, next } = await groupOf(loom, reply).exclusions(query);
    return { exclusions: items, next };
  });

  app.post(URL, { schema: exclude, config: { access: 'write' } }, async ({ body }, reply) => {
    const notes: Note[] = [];
    const { changed } = await groupOf(loom, reply).exclude(body.pairs, {
      ...body,
      onNote: (note) => notes.push(note),
    });
    return { changed, notes };
  });

  app.delete(URL, { schema: allow, config: { access: 'write' } }, async ({ body }, reply) => {
    const notes: Note[] = [];
    const { changed } = await groupOf(loom, reply).allow(body.pairs, {
      ...body,
      onNote: (note) => notes.push(note),
    });
    return { changed, notes };
  });
}
