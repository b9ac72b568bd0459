import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import type { ChangePage, Feed, ListChange } from '../../library/api/feed.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import { described } from '../schemas/answers.js';
import { countUpTo, GROUP_URL, groupPath, noQuery, pageQuery, side } from '../schemas/requests.js';

const shared = { tags: ['feed'], params: groupPath };

const feed = described<Feed>()({ on: z.boolean(), latest: z.int().describe('The position of the newest change.') });

const change = described<ListChange>()({
  position: z.int(),
  side,
  referenceId: z.string().describe('The node whose list it is.'),
  added: z.array(z.string()).describe('Best first.'),
  removed: z.array(z.string()),
  cycleId: z.uuid(),
}).meta({ id: 'ListChange', description: 'What one cycle did to one list.' });

const set = {
  ...shared,
  operationId: 'setFeed',
  summary: 'Turn the feed of changed lists on or off',
  querystring: noQuery,
  body: closedObject({ on: z.boolean() }),
  response: { 200: feed },
};

const changes = {
  ...shared,
  operationId: 'listChanges',
  summary: 'The partners that lists gained and lost, oldest first',
  description: 'Answers 410 if changes after that position are missing.',
  querystring: closedObject({
    after: countUpTo(Number.MAX_SAFE_INTEGER, 0)
      .optional()
      .describe('A position. Default: before the oldest that is kept.'),
    limit: pageQuery.shape.limit,
  }),
  response: {
    200: described<ChangePage>()({
      changes: z.array(change),
      next: z
        .int()
        .nullable()
        .describe('The "after" of the following page. On the last it is null: go on from "latest".'),
      ...feed.shape,
    }),
  },
};

export function feedRoutes(app: App, { loom }: ServerParts): void {
  app.put(`${GROUP_URL}/feed`, { schema: set, config: { access: 'admin' } }, ({ body }, reply) =>
    groupOf(loom, reply).setFeed(body.on),
  );

  app.get(`${GROUP_URL}/changes`, { schema: changes, config: { access: 'read' } }, ({ query }, reply) =>
    groupOf(loom, reply).changes(query),
  );
}
