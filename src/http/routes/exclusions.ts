import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import type { Note } from '../../core/notes.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, noQuery, pairs } from '../schemas/requests.js';

const URL = `${GROUP_URL}/exclusions`;

const shared = {
  tags: ['exclusions'],
  params: groupPath,
  querystring: noQuery,
  body: closedObject({
    pairs,
    reason: z.string().optional().describe('Default: empty. A pair is barred while it has any reason.'),
  }),
};

const exclude = {
  ...shared,
  operationId: 'exclude',
  summary: 'Bar pairs from both lists, at once',
  response: {
    200: z.object({
      changed: z.int().describe('Pairs that were not barred for this reason before.'),
      notes: answers.notes,
    }),
  },
};

const allow = {
  ...shared,
  operationId: 'allow',
  summary: 'Undo the exclusions of one reason',
  response: { 200: z.object({ changed: z.int().describe('Exclusions that were there.'), notes: answers.notes }) },
};

export function exclusionRoutes(app: App, { loom }: ServerParts): void {
  app.post(URL, { schema: exclude, config: { access: 'write' } }, async ({ body }, reply) => {
    const notes: Note[] = [];
    const { changed } = await groupOf(loom, reply).exclude(body.pairs, {
      reason: body.reason,
      onNote: (note) => notes.push(note),
    });
    return { changed, notes };
  });

  app.delete(URL, { schema: allow, config: { access: 'write' } }, async ({ body }, reply) => {
    const notes: Note[] = [];
    const { changed } = await groupOf(loom, reply).allow(body.pairs, {
      reason: body.reason,
      onNote: (note) => notes.push(note),
    });
    return { changed, notes };
  });
}
