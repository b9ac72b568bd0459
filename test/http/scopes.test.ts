import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { ADMIN_TOKEN, expectProblem, startServer, type TestServer } from './test-server.js';

/** From the least trusted to the most. Each may do all that those before it may. */
const CALLERS = ['nobody', 'stranger', 'read', 'write', 'admin', 'operator'] as const;
type Caller = (typeof CALLERS)[number];

/** The least that may call each route that is not a GET, written apart from the routes. A new one needs a line. */
const LEAST: Record<string, Caller> = {
  'POST /v1/search': 'read',
  'POST /console/people': 'read',

  'POST /v1/nodes': 'write',
  'PUT /v1/nodes/:id': 'write',
  'DELETE /v1/nodes/:id': 'write',
  'POST /v1/exclusions': 'write',
  'DELETE /v1/exclusions': 'write',
  'POST /v1/cycles': 'write',
  'POST /v1/assignment': 'write',
  'POST /console/domains/:domain/sheets': 'write',
  'POST /console/domains/:domain/inspect': 'write',
  'POST /console/update': 'write',
  'DELETE /console/node': 'write',
  'POST /console/assignment': 'write',
  'PUT /console/assignment/kept': 'write',

  'PUT /v1': 'admin',
  'DELETE /v1': 'admin',
  'PUT /v1/feed': 'admin',
  'POST /v1/rollback': 'admin',
  'POST /console': 'admin',
  'POST /console/preview': 'admin',
};

function leastFor(method: string, url: string): Caller | undefined {
  if (/^\/(metrics|v1\/domains(\/:domain(\/keys.*|\/load)?)?)$/.test(url)) return 'operator';
  if (method !== 'GET' && method !== 'HEAD')
    return LEAST[`${method} ${url.replace('/domains/:domain/groups/:group', '')}`];
  if (/^\/(|healthz|readyz|openapi\.json|index\.html|icon\.svg|assets\/.*)$/.test(url)) return 'nobody';
  return url === '/console/session' ? 'stranger' : 'read';
}

describeOnPostgres('scopes, domains and keys', (databases) => {
  let loom: Matchloom;
  let server: TestServer;
  beforeAll(async () => {
    loom = await open(await databases.create());
    server = await startServer(loom);
  });
  afterAll(async () => {
    await server.close();
    await loom.close();
  });

  const newKey = async (domain: string, scope?: string) =>
    (await server.send('POST', `/v1/domains/${domain}/keys`, { body: { scope } })).json;

  test('every route states who may call it, and admits those and no others', async () => {
    expect(server.routes.filter(({ access }) => access === undefined)).toEqual([]);
    const keys: Record<Caller, string | null> = {
      nobody: null,
      stranger: (await newKey('south')).secret,
      read: (await newKey('north', 'read')).secret,
      write: (await newKey('north', 'write')).secret,
      admin: (await newKey('north')).secret,
      operator: ADMIN_TOKEN,
    };
    expect(server.routes.length).toBeGreaterThan(50);
    for (const { method, url } of server.routes) {
      const least = leastFor(method, url);
      expect(least, `${method} ${url} has no line in LEAST`).toBeDefined();
      // The unknown key in the query keeps those who are admitted from changing anything.
      const path = `${url.replace(':domain', 'north').replace(/:\w+/g, 'a')}?unknown=1`;
      for (const caller of CALLERS) {
        const { status } = await server.send(method, path, { key: keys[caller] });
        const refusal = caller === 'nobody' || url === '/metrics' ? 401 : 403;
        const expected = CALLERS.indexOf(caller) < CALLERS.indexOf(least!) ? refusal : 'admitted';
        const found = status === 401 || status === 403 || status >= 500 ? status : 'admitted';
        expect([method, url, caller, found]).toEqual([method, url, caller, expected]);
      }
    }
  });

  test('a customer comes and leaves over HTTP, and each change is logged with who made it', async () => {
    const [{ send, logged }, ACME] = [server, '/v1/domains/acme'];
    logged.length = 0;
    expect(await send('PUT', ACME)).toMatchObject({ status: 201, json: { name: 'acme', active: true } });
    expect(await send('PUT', ACME, { body: { active: false } })).toMatchObject({
      status: 200,
      json: { active: false },
    });
    expect(await send('PUT', ACME)).toMatchObject({ status: 200, json: { active: false } });
    const [admin, reader] = [await newKey('acme'), await newKey('acme', 'read')];
    expectProblem(await send('POST', `${ACME}/keys`, { body: { scope: 'root' } }), 400, 'scope');

    const first = (await send('GET', `${ACME}/keys?limit=1`)).json;
    const second = (await send('GET', `${ACME}/keys?cursor=${first.next}`)).json;
    expect([...first.keys, ...second.keys]).toEqual([admin, reader].map((key) => ({ ...key, secret: undefined })));

    const key = admin.secret;
    for (const topK of [5, 5, 6]) await send('PUT', `${ACME}/groups/people`, { key, body: { model: { topK } } });
    expectProblem(await send('DELETE', `${ACME}/groups/people`, { key: reader.secret }), 403, 'scope "admin"');
    await send('DELETE', `${ACME}/groups/people`, { key });

    expectProblem(await send('DELETE', `/v1/domains/other/keys/${reader.id}`), 404, 'no such key');
    expect((await send('GET', `${ACME}/groups`, { key: reader.secret })).status).toBe(200);
    expect((await send('DELETE', `${ACME}/keys/${reader.id}`)).status).toBe(204);
    expect((await send('GET', `${ACME}/groups`, { key: reader.secret })).status).toBe(401);

    expect((await send('GET', '/v1/domains')).text).toContain('acme');
    expect((await send('DELETE', ACME)).status).toBe(204);
    expect((await send('GET', '/v1/domains')).text).not.toContain('acme');
    expect((await send('GET', `${ACME}/groups`, { key })).status).toBe(401);
    for (const [method, path] of [
      ['GET', ACME],
      ['DELETE', ACME],
      ['GET', `${ACME}/keys`],
    ])
      expectProblem(await send(method, path), 404, 'no domain "acme"');

    const [byOperator, byKey] = [
      { by: 'admin-token', domain: 'acme' },
      { by: admin.prefix, domain: 'acme', group: 'people' },
    ];
    expect(logged.map((line) => JSON.parse(line))).toMatchObject([
      { event: 'domain-created', ...byOperator },
      { event: 'domain-changed', ...byOperator },
      { event: 'key-created', ...byOperator, key: admin.prefix, scope: 'admin' },
      { event: 'key-created', ...byOperator, key: reader.prefix, scope: 'read' },
      { event: 'group-created', ...byKey },
      { event: 'model-changed', ...byKey },
      { event: 'group-dropped', ...byKey },
      { event: 'key-revoked', ...byOperator, key: reader.prefix },
      { event: 'domain-dropped', ...byOperator },
    ]);
    for (const secret of [key, reader.secret, ADMIN_TOKEN]) expect(logged.join()).not.toContain(secret);
  });
});
