import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import { advised } from '../advice.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, noQuery, pageQuery } from '../schemas/requests.js';

const URL = `${GROUP_URL}/cycles`;

const shared = { tags: ['cycles'], params: groupPath, querystring: noQuery };

const start = {
  ...shared,
  operationId: 'startCycle',
  summary: 'Start a cycle',
  description: 'Read the URL in the Location header until the status is no longer "running".',
  body: closedObject({
    full: z.boolean().optional().describe('Searches for every list again.'),
    refit: z.boolean().optional().describe("Fits the model to today's nodes first. Implies full."),
  }).default({}),
  response: { 202: answers.cycle },
};

const list = {
  ...shared,
  operationId: 'listCycles',
  summary: "A group's cycles, newest first",
  querystring: pageQuery,
  response: { 200: z.object({ cycles: z.array(answers.cycle), next: answers.next }) },
};

const get = {
  ...shared,
  operationId: 'getCycle',
  summary: 'A cycle, with its progress while it runs',
  params: groupPath.extend({ id: z.string() }),
  response: { 200: answers.cycle },
};

export function cycleRoutes(app: App, { loom, service }: ServerParts): void {
  app.post(URL, { schema: start, config: { access: 'write' } }, async ({ body }, reply) => {
    const { domain, name } = groupOf(loom, reply);
    const cycle = await service.requestCycle(domain, name, body);
    const location = `/v1/domains/${encodeURIComponent(domain)}/groups/${encodeURIComponent(name)}/cycles/${cycle.id}`;
    return reply.code(202).header('location', location).send(cycle);
  });

  app.get(URL, { schema: list, config: { access: 'read' } }, async ({ query }, reply) => {
    const { items, next } = await groupOf(loom, reply).cycles(query);
    return { cycles: items.map(advised), next };
  });

  app.get(`${URL}/:id`, { schema: get, config: { access: 'read' } }, ({ params }, reply) =>
    groupOf(loom, reply).getCycle(params.id).then(advised),
  );
}
