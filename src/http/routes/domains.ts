import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import { SCOPES } from '../../core/scopes.js';
import type { Domain, Key } from '../../library/api/records.js';
import { pageOf } from '../../library/stored/paging.js';
import type { App, ServerParts } from '../app.js';
import { logChange } from '../log-change.js';
import { described, next, noContent } from '../schemas/answers.js';
import { domainPath, noQuery, pageQuery } from '../schemas/requests.js';

const DOMAIN_URL = '/v1/domains/:domain';
const KEYS_URL = `${DOMAIN_URL}/keys`;

const active = z.boolean().describe('Whether the scheduler runs its cycles.');
const domain = described<Domain>()({ id: z.uuid(), name: z.string(), active }).meta({
  id: 'Domain',
  description: "A tenant's groups and keys.",
});

const scope = z
  .enum(SCOPES)
  .describe(
    'read reads and searches; write also writes nodes and exclusions, and starts cycles; admin also manages groups.',
  );
const key = described<Key>()({
  id: z.uuid(),
  domain: z.string(),
  scope,
  prefix: z.string().describe('The first characters of the secret. The log names a key by them.'),
  createdAt: z.date(),
  revokedAt: z.date().nullable(),
}).meta({ id: 'Key', description: 'A key of one domain.' });

const shared = { tags: ['domains'], params: domainPath, querystring: noQuery };

const list = {
  tags: shared.tags,
  operationId: 'listDomains',
  summary: 'The domains, by name',
  querystring: pageQuery,
  response: { 200: z.object({ domains: z.array(domain), next }) },
};

const put = {
  ...shared,
  operationId: 'putDomain',
  summary: 'Make a domain, or pause or resume it',
  body: closedObject({ active: active.optional() }).default({}),
  response: { 200: domain, 201: domain },
};

const get = { ...shared, operationId: 'getDomain', summary: 'A domain', response: { 200: domain } };

const drop = {
  ...shared,
  operationId: 'deleteDomain',
  summary: 'Delete a domain, with its keys and groups',
  response: { 204: noContent },
};

const createKey = {
  ...shared,
  operationId: 'createKey',
  summary: 'Make a key, and its domain if need be',
  body: closedObject({ scope: scope.optional() }).default({}),
  response: { 201: key.extend({ secret: z.string().describe('Only its hash is kept, so it is never shown again.') }) },
};

const listKeys = {
  ...shared,
  operationId: 'listKeys',
  summary: "A domain's keys, oldest first, revoked ones included",
  querystring: pageQuery,
  response: { 200: z.object({ keys: z.array(key), next }) },
};

const revokeKey = {
  ...shared,
  operationId: 'revokeKey',
  summary: 'Revoke a key for good',
  params: domainPath.extend({ key: z.string().describe("The key's id or prefix.") }),
  response: { 204: noContent },
};

/** What the operator of a service does: onboarding a tenant, its keys, and its leaving. */
export function domainRoutes(app: App, { loom, service }: ServerParts): void {
  const config = { access: 'operator' } as const;

  app.get('/v1/domains', { schema: list, config }, async ({ query }) => {
    const { items, next } = await pageOf(await loom.domains.list(), query, ({ name }) => name);
    return { domains: items, next };
  });

  app.put(DOMAIN_URL, { schema: put, config }, async (request, reply) => {
    const { created, ...made } = await loom.domains.create(request.params.domain, request.body);
    if (created) logChange(service, request, 'domain-created');
    else if (request.body.active !== undefined) logChange(service, request, 'domain-changed');
    return reply.code(created ? 201 : 200).send(made);
  });

  app.get(DOMAIN_URL, { schema: get, config }, ({ params }) => loom.domains.get(params.domain));

  app.delete(DOMAIN_URL, { schema: drop, config }, async (request, reply) => {
    await loom.domains.drop(request.params.domain);
    logChange(service, request, 'domain-dropped');
    return reply.code(204).send();
  });

  app.post(KEYS_URL, { schema: createKey, config }, async (request, reply) => {
    const made = await loom.keys.create(request.params.domain, request.body);
    logChange(service, request, 'key-created', made);
    return reply.code(201).send(made);
  });

  app.get(KEYS_URL, { schema: listKeys, config }, async ({ params, query }) => {
    const keys = await loom.keys.list((await loom.domains.get(params.domain)).name);
    const { items, next } = await pageOf(keys, query, ({ createdAt, id }) => `${createdAt.toISOString()} ${id}`);
    return { keys: items, next };
  });

  app.delete(`${KEYS_URL}/:key`, { schema: revokeKey, config }, async (request, reply) => {
    const { key, domain } = request.params;
    logChange(service, request, 'key-revoked', await loom.keys.revoke(key, { domain }));
    return reply.code(204).send();
  });
}
