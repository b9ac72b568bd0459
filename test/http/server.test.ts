import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Matchloom } from '../../src/index.js';
import { expectProblem, startServer, type TestServer } from './test-server.js';

// None of this needs a database. Any call for data is a bug, which is one of the things tested.
const loom = {} as Matchloom;
let server: TestServer;
beforeAll(async () => void (server = await startServer(loom)));
afterAll(() => server.close());

test('the OpenAPI document describes every public route, and no other', async () => {
  const { json, text } = await server.send('GET', '/openapi.json');
  const operations = Object.entries<any>(json.paths).flatMap(([path, methods]) =>
    Object.entries<any>(methods).map(([method, operation]) => ({
      name: `${method.toUpperCase()} ${path}`,
      ...operation,
    })),
  );
  const routes = server.routes
    .filter(({ method, url }) => method !== 'HEAD' && /^\/(v1\/|healthz|readyz|metrics|openapi)/.test(url))
    .map(({ method, url }) => `${method} ${url.replace(/:(\w+)/g, '{$1}')}`);
  expect(operations.map(({ name }) => String(name)).sort()).toEqual(routes.sort());
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(routes.length);

  for (const { name, security, responses, requestBody } of operations) {
    if (name.includes('/v1/'))
      expect(security).toEqual([
        /\/(groups|dump)/.test(name) ? { key: [expect.stringMatching(/^(read|write|admin)$/)] } : { adminToken: [] },
      ]);
    if (/^(PUT|POST)(?!.*load$)/.test(name)) expect(requestBody.content).toHaveProperty(['application/json']);
    expect(Object.keys(responses)).toEqual(expect.arrayContaining([expect.stringMatching(/^2/), 'default']));
  }
  for (const [, name] of text.matchAll(/"\$ref":"([^"]*)"/g)) expect(json).toHaveProperty(name.split('/').slice(1));
  expect(json.components.schemas.ModelInput.properties.topK).toMatchObject({ minimum: 1, maximum: 1000 });
  const keys = ['derive', 'today', 'balance', 'prefer', 'ifBlank', 'tokens', 'normalize', 'boost', 'covers', 'none'];
  for (const key of keys) expect(JSON.stringify(json.components.schemas.ModelInput)).toContain(`"${key}"`);
});

test.each(['/healthz', '/v1/nothing', '/v1/%'])('%s has the security headers, and no CORS', async (path) => {
  const { headers } = await server.send('GET', path);
  expect(headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'cache-control': 'no-store' });
  expect(headers['content-security-policy']).toContain("frame-ancestors 'none'");
  expect(headers).not.toHaveProperty('access-control-allow-origin');
});

test('a bug is logged and counted by its route, and its cause and the ids stay inside', async () => {
  expectProblem(await server.send('GET', '/v1/domains/d/groups/g/nodes/private-id'), 500, /^The server failed\.$/);
  expect(server.logged).toEqual([expect.stringContaining('TypeError')]);
  expect(server.logged[0]).not.toContain('private-id');
  expect(server.timed.at(-1)).toMatchObject({ route: '/v1/domains/:domain/groups/:group/nodes/:id', status: 500 });
});

test('a port that is in use is explained', async () => {
  await expect(startServer(loom, { port: server.port })).rejects.toMatchObject({
    code: 'cannot-listen',
    problem: expect.stringContaining('in use'),
  });
});
