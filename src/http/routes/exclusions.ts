import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import type { Note } from '../../core/notes.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, noQuery } from '../schemas/requests.js';

const URL = `${GROUP_URL}/exclusions`;

const id = z.union([z.string(), z.int().transform(String)]);
const pair = z.tuple([id, id], { error: 'must be two ids: [leftId, rightId]' });

/** To word the faults of 100,000 pairs would hold the event loop. */
function upToFirstFault(pairs: unknown): unknown {
  const at = Array.isArray(pairs) ? pairs.findIndex((one) => !pair.validate(one)) : -1;
  return at < 0 ? pairs : (pairs as unknown[]).slice(0, at + 1);
}

const shared = {
  tags: ['exclusions'],
  params: groupPath,
  querystring: noQuery,
  body: closedObject({
    pairs: z.preprocess(upToFirstFault, z.array(pair)).describe('Each is a left id and a right id.'),
  }),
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
