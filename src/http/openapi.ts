import swagger, { type SwaggerTransform } from '@fastify/swagger';
import type { FastifySchema } from 'fastify';
import { jsonSchemaTransform, jsonSchemaTransformObject } from 'fastify-type-provider-zod';
import * as z from 'zod';
import type { App } from './app.js';
import type { Access } from './guard.js';
import { PROBLEM_TYPE } from './problems.js';
import { problem } from './schemas/answers.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** By content type, for a route that checks its body itself. */
    bodies?: Record<string, z.ZodType>;
  }
}

const FAILURE = { description: 'Why the request failed.', content: { [PROBLEM_TYPE]: { schema: problem } } };

/** Describes the routes added after it. Public ones are those with an `operationId`. */
export async function addOpenApi(app: App): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'matchloom', version: '1', description: 'For every node, its K most compatible others.' },
      components: {
        securitySchemes: {
          key: {
            type: 'http',
            scheme: 'bearer',
            description: 'A key of the domain, with the scope named or a wider one; or the admin token.',
          },
          adminToken: { type: 'http', scheme: 'bearer', description: 'The admin token.' },
          metricsToken: { type: 'http', scheme: 'bearer', description: 'The admin token, or the metrics token.' },
        },
      },
    },
    transform: describeRoute,
    transformObject: (document) => withoutUnusedSchemas(jsonSchemaTransformObject(document)),
  });
  const schema = {
    operationId: 'getOpenApi',
    tags: ['server'],
    summary: 'This document',
    response: { 200: z.unknown() },
  };
  app.get('/openapi.json', { config: { access: 'open' }, schema }, () => app.swagger());
}

const describeRoute: SwaggerTransform = (input) => {
  const { schema, route, url } = input;
  if (!schema?.operationId) return { schema: { hide: true }, url };
  const security = securityOf(route.config?.access);
  const response = { ...(schema.response as object), default: FAILURE };
  const convert = (more: FastifySchema): FastifySchema =>
    jsonSchemaTransform({ ...input, schema: { ...schema, ...more } }).schema;
  const described = convert({ security, response });
  const bodies = Object.entries(route.config?.bodies ?? {}).map(([type, body]) => [
    type,
    { schema: convert({ body }).body },
  ]);
  if (bodies.length > 0) described.body = { content: Object.fromEntries(bodies) };
  return { schema: described, url };
};

function securityOf(access: Access = 'operator'): Record<string, string[]>[] {
  if (access === 'open') return [];
  if (access === 'metrics') return [{ metricsToken: [] }];
  return [access === 'operator' ? { adminToken: [] } : { key: [access] }];
}

/** Each named schema comes out twice, as an input and as an output, though most are only one of them. */
function withoutUnusedSchemas<Document extends object>(document: Document): Document {
  const { schemas } = (document as { components: { schemas: Record<string, unknown> } }).components;
  for (;;) {
    const text = JSON.stringify(document);
    const unused = Object.keys(schemas).filter((name) => !text.includes(`"#/components/schemas/${name}"`));
    if (unused.length === 0) return document;
    for (const name of unused) delete schemas[name];
  }
}
