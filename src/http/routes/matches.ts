import * as z from 'zod';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { metadataText } from '../bodies/json-body.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, listQuery, metadataBody, nodePath, pairPath, sideQuery } from '../schemas/requests.js';

const tags = ['matches'];
const matches = z.array(answers.match).describe('Best first.');
const pending = z.boolean().describe('Whether the node has changed since the list was made, or has no list yet.');

const list = {
  tags,
  operationId: 'getMatches',
  summary: "A node's published list",
  params: nodePath,
  querystring: listQuery,
  response: { 200: z.object({ matches, pending }) },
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
  body: metadataBody,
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

  app.post(
    `${GROUP_URL}/search`,
    { schema: search, config: { access: 'read', kind: 'read' } },
    async (request, reply) => {
      const options = { ...request.query, signal: untilClientLeaves(reply) };
      return { matches: await groupOf(loom, reply).search(metadataText(request), options) };
    },
  );
}
