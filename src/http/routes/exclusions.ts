import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import type { IdPair } from '../../core/node-table.js';
import type { Note } from '../../core/notes.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, noQuery } from '../schemas/requests.js';

const URL = `${GROUP_URL}/exclusions`;

const isId = (id: unknown): boolean => typeof id === 'string' || Number.isSafeInteger(id);
const isPair = (pair: unknown): boolean => Array.isArray(pair) && pair.length === 2 && pair.every(isId);

/** Checked by hand, since a schema for each of 50,000 pairs would hold the event loop. */
const pairs = z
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

const shared = {
  tags: ['exclusions'],
  params: groupPath,
  querystring: noQuery,
  body: closedObject({ pairs }),
};

const exclude = {
  ...shared,
  operationId: 'exclude',
  summary: 'Bar pairs from both lists, at once',
  response: {
    200: z.object({ changed: z.int().describe('Pairs that were not barred before.'), notes: answers.notes }),
  },
};

const allow = {
  ...shared,
  operationId: 'allow',
  summary: 'Undo exclusions',
  response: { 200: z.object({ changed: z.int().describe('Exclusions that were there.') }) },
};

export function exclusionRoutes(app: App, { loom }: ServerParts): void {
  app.post(URL, { schema: exclude }, async ({ body }, reply) => {
    const notes: Note[] = [];
    const { changed } = await groupOf(loom, reply).exclude(body.pairs, { onNote: (note) => notes.push(note) });
    return { changed, notes };
  });

  app.delete(URL, { schema: allow }, ({ body }, reply) => groupOf(loom, reply).allow(body.pairs));
}
