import * as z from 'zod';
import { LIMITS } from '../../core/limits.js';
import { closedObject } from '../../core/schema-faults.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { metadataText } from '../bodies/json-body.js';
import * as answers from '../schemas/answers.js';
import {
  countUpTo,
  GROUP_URL,
  groupPath,
  id,
  listQuery,
  metadata,
  nodePath,
  pageQuery,
  pairPath,
  sideQuery,
} from '../schemas/requests.js';

const tags = ['matches'];
const matches = z.array(answers.match).describe('Best first.');
const pending = z.boolean().describe('Whether the node has changed since the list was made, or has no list yet.');

const withQuery = z
  .union([z.string(), z.array(z.string())])
  .transform((names) => [names].flat())
  .optional()
  .describe('A column to give for each of the nodes. It may be repeated.');

const list = {
  tags,
  operationId: 'getMatches',
  summary: "A node's published list",
  params: nodePath,
  querystring: closedObject({
    ...listQuery.shape,
    offset: countUpTo(LIMITS.topK, 0).optional().describe('Passes over this many matches. Default 0.'),
    with: withQuery,
  }),
  response: { 200: z.object({ matches, pending }) },
};

const listedBy = {
  tags,
  operationId: 'getListedBy',
  summary: 'The nodes in whose published lists a node stands',
  params: nodePath,
  querystring: closedObject({ ...sideQuery.shape, ...pageQuery.shape, with: withQuery }),
  response: {
    200: z.object({
      listedBy: z.array(answers.match).describe("Best score first. A rank is the place in that node's list."),
      next: answers.next,
    }),
  },
};

const pair = {
  tags,
  operationId: 'explainPair',
  summary: "Why a partner is, or is not, in a node's list",
  params: pairPath,
  querystring: sideQuery,
  response: { 200: answers.pairExplanation },
};

const search = {
  tags,
  operationId: 'search',
  summary: 'The exact list for a row that is not stored',
  params: groupPath,
  querystring: listQuery,
  body: closedObject({
    metadata: metadata.optional().describe('Values by column. It may be left out with "as", for those of that node.'),
    as: z
      .union([id, z.int()])
      .optional()
      .describe("A stored node's id. Its exclusions apply, and it is left out itself."),
  }).refine((body) => body.metadata !== undefined || body.as !== undefined, {
    path: ['metadata'],
    error: 'is missing',
  }),
  response: { 200: z.object({ matches }) },
};

export function matchRoutes(app: App, { loom }: ServerParts): void {
  app.get(
    `${GROUP_URL}/nodes/:id/matches`,
    { schema: list, config: { access: 'read' } },
    async ({ params, query }, reply) => {
      const stored = await groupOf(loom, reply).matches(params.id, query);
      return { matches: stored.matches, pending: stored.pending };
    },
  );

  app.get(
    `${GROUP_URL}/nodes/:id/matches/:other`,
    { schema: pair, config: { access: 'read' } },
    ({ params, query }, reply) =>
      groupOf(loom, reply).explain(params.id, params.other, { ...query, signal: untilClientLeaves(reply) }),
  );

  app.get(
    `${GROUP_URL}/nodes/:id/listed-by`,
    { schema: listedBy, config: { access: 'read' } },
    async ({ params, query }, reply) => {
      const { items, next } = await groupOf(loom, reply).listedBy(params.id, {
        ...query,
        signal: untilClientLeaves(reply),
      });
      return { listedBy: items, next };
    },
  );

  app.post(
    `${GROUP_URL}/search`,
    { schema: search, config: { access: 'read', kind: 'read' } },
    async (request, reply) => {
      const options = { ...request.query, as: request.body.as?.toString(), signal: untilClientLeaves(reply) };
      return {
        matches: await groupOf(loom, reply).search(request.body.metadata ? metadataText(request) : null, options),
      };
    },
  );
}
