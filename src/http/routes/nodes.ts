import * as z from 'zod';
import { NotFoundError } from '../../core/errors.js';
import { closedObject } from '../../core/schema-faults.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import { metadataText } from '../bodies/json-body.js';
import { nodeJson, nodePageJson } from '../node-json.js';
import * as answers from '../schemas/answers.js';
import { GROUP_URL, groupPath, metadataBody, nodePath, pageQuery, sideQuery, time } from '../schemas/requests.js';

const NODE_URL = `${GROUP_URL}/nodes/:id`;

const shared = { tags: ['nodes'], params: nodePath, querystring: sideQuery };

const list = {
  ...shared,
  operationId: 'listNodes',
  summary: "A side's nodes, by id",
  params: groupPath,
  querystring: closedObject({ ...sideQuery.shape, ...pageQuery.shape, createdAfter: time.optional() }),
  response: { 200: z.object({ nodes: z.array(answers.node), next: answers.next }) },
};

const put = {
  ...shared,
  operationId: 'putNode',
  summary: 'Add a node, or replace its whole metadata',
  body: metadataBody,
  response: { 200: answers.node, 201: answers.node },
};

const get = { ...shared, operationId: 'getNode', summary: 'A node', response: { 200: answers.node } };

const remove = {
  ...shared,
  operationId: 'deleteNode',
  summary: 'Delete a node, and hide it from every list at once',
  querystring: closedObject({
    ...sideQuery.shape,
    erase: z
      .enum(['true', 'false'])
      .optional()
      .describe('Has the next cycle remove every trace of its id and values, even if it was deleted before.'),
  }),
  response: { 204: answers.noContent },
};

export function nodeRoutes(app: App, { loom }: ServerParts): void {
  const serializerCompiler = (): typeof nodeJson => nodeJson;

  app.get(
    `${GROUP_URL}/nodes`,
    { schema: list, serializerCompiler: () => nodePageJson, config: { access: 'read' } },
    async ({ query }, reply) => {
      const { items, next } = await groupOf(loom, reply).nodes(query);
      return { nodes: items, next };
    },
  );

  app.put(NODE_URL, { schema: put, serializerCompiler, config: { access: 'write' } }, async (request, reply) => {
    const { params, query } = request;
    const { node, created } = await groupOf(loom, reply).putNode(params.id, metadataText(request), query);
    return reply.code(created ? 201 : 200).send(node);
  });

  app.get(NODE_URL, { schema: get, serializerCompiler, config: { access: 'read' } }, ({ params, query }, reply) =>
    groupOf(loom, reply).getNode(params.id, query),
  );

  app.delete(NODE_URL, { schema: remove, config: { access: 'write' } }, async ({ params, query }, reply) => {
    const erase = query.erase === 'true';
    const { removed } = await groupOf(loom, reply).removeNodes([params.id], { side: query.side, erase });
    if (removed > 0 || erase) return reply.code(204).send();
    throw new NotFoundError({
      code: 'no-such-node',
      problem: `The group ${JSON.stringify(params.group)} has no ${query.side} node ${JSON.stringify(params.id)}.`,
      fix: 'Check the id and the side.',
    });
  });
}
