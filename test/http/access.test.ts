import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { describeOnEmbedded } from '../support/databases.js';
import { ADMIN_TOKEN, expectProblem, type Sending, startServer, type TestServer } from './test-server.js';

/** Every route that is not named here must be closed, so a new one is covered without being listed. */
const HOLDS_NO_DATA = /^\/(|healthz|readyz|metrics|openapi\.json|index\.html|icon\.svg|assets\/.*)$/;

const filled = (url: string, domain: string, group: string) =>
  url.replace(':domain', domain).replace(':group', group).replace(/:\w+/g, 'a');

describeOnEmbedded('access', (databases) => {
  let loom: Matchloom;
  let server: TestServer;
  const closedRoutes = () => server.routes.filter(({ url }) => !HOLDS_NO_DATA.test(url));
  const GROUPS = '/v1/domains/north/groups';

  beforeAll(async () => {
    loom = await open(await databases.create());
    const left = [
      { id: 'a', city: 'Oslo' },
      { id: 'b', city: 'Oslo' },
    ];
    await loom.group('people', { domain: 'north' }).import({ left });
    server = await startServer(loom);
  });
  afterAll(async () => {
    await server.close();
    await loom.close();
  });

  async function withServer(settings: object, use: (other: TestServer) => Promise<void>) {
    const other = await startServer(loom, settings);
    await use(other).finally(() => other.close());
  }

  test('before the first key, this machine gets nothing without the admin token, and everything with it', async () => {
    for (const { method, url } of [...closedRoutes(), { method: 'GET', url: '/metrics' }]) {
      for (const key of [null, ADMIN_TOKEN.slice(1), `${ADMIN_TOKEN}x`]) {
        const { status } = await server.send(method, filled(url, 'north', 'people'), { key });
        expect([method, url, status]).toEqual([method, url, 401]);
      }
    }
    expect((await server.send('GET', `${GROUPS}?key=${ADMIN_TOKEN}`, { key: null })).status).toBe(401);
    expect((await server.send('GET', '/readyz', { key: null })).status).toBe(200);
    expect((await server.send('GET', GROUPS)).json.groups).toHaveLength(1);
    expect((await server.send('GET', '/console/session')).json.domains).toEqual(['default', 'north']);
  });

  describe('with keys', () => {
    let own: string, other: string, revoked: string;
    beforeAll(async () => {
      revoked = (await loom.keys.create('north')).secret;
      await loom.keys.revoke(revoked);
      own = (await loom.keys.create('north')).secret;
      other = (await loom.keys.create('south')).secret;
    });

    async function answerTo(method: string, path: string, sending: Sending) {
      const { status, text, headers } = await server.send(method, path, sending);
      return { status, text, headers: { ...headers, date: undefined } };
    }

    test('every route refuses a wrong key alike, whether or not the domain and group exist', async () => {
      const before = await loom.groups({ domain: 'north' });
      expect(closedRoutes().length).toBeGreaterThan(20);
      for (const { method, url } of closedRoutes()) {
        const body = ['GET', 'HEAD'].includes(method) ? undefined : '{';
        const refusals: [string | null, number][] = [
          [null, 401],
          [revoked, 401],
          ['mlk_invented', 401],
        ];
        if (url.includes(':domain')) refusals.push([other, 403]);
        for (const [key, status] of refusals) {
          const real = await answerTo(method, filled(url, 'north', 'people'), { key, body });
          expect([method, url, real.status]).toEqual([method, url, status]);
          expect(real.text).not.toMatch(/north|people|Oslo/);
          expect(await answerTo(method, filled(url, 'north', 'absent'), { key, body })).toEqual(real);
          expect(await answerTo(method, filled(url, 'nowhere', 'absent'), { key, body })).toEqual(real);
        }
      }
      expect(await loom.groups({ domain: 'north' })).toEqual(before);
      expect((await loom.domains.list()).map(({ name }) => name)).not.toContain('nowhere');
    });

    test('a route that names no domain tells a key nothing of another', async () => {
      for (const { method, url } of server.routes.filter((route) => !/:domain|metrics/.test(route.url))) {
        expect((await server.send(method, filled(url, '', 'people'), { key: other })).text).not.toMatch(/north|Oslo/);
      }
      expect((await server.send('GET', '/v1/domains/south/groups', { key: other })).json.groups).toEqual([]);
    });

    test.each(['%6eorth', 'south%2F..%2Fnorth', 'south/../north', 'south%00', 'South', 'south%20', ''])(
      'the domain "%s" is not that of the key',
      async (domain) => {
        const { status } = await server.send('GET', `/v1/domains/${domain}/groups`, { key: other });
        expect([403, 404]).toContain(status);
      },
    );

    test('a key works through a proxy, until the moment it is revoked', async () => {
      const { secret: key } = await loom.keys.create('north');
      const headers = { host: 'api.example', 'x-forwarded-for': '192.0.2.1' };
      expect((await server.send('GET', GROUPS, { key, headers })).status).toBe(200);
      await loom.keys.revoke(key);
      const refused = await server.send('GET', GROUPS, { key, headers });
      expectProblem(refused, 401, 'revoked');
      expect(refused.headers['www-authenticate']).toBe('Bearer');
    });

    test("the metrics take the admin token or their own, which opens nothing else, and not a domain's key", () =>
      withServer({ metricsToken: 'for scraping' }, async ({ send }) => {
        for (const key of [null, own, 'for']) expectProblem(await send('GET', '/metrics', { key }), 401, 'token');
        for (const key of [ADMIN_TOKEN, 'for scraping'])
          expect((await send('GET', '/metrics', { key })).text).toMatch(/^requests \d+/);
        expect((await send('GET', GROUPS, { key: 'for scraping' })).status).toBe(401);
      }));

    test('each key has its own rate, and invented ones share that of their address', () =>
      withServer({ rateLimit: 3 }, async ({ send }) => {
        const statuses = async (path: string, sending: (n: number) => Sending) => {
          const found = [];
          for (let n = 0; n < 5; n++) found.push((await send('GET', path, sending(n))).status);
          return found;
        };
        const invented = (n: number) => ({ key: `mlk_${n}`, headers: { 'x-forwarded-for': `192.0.2.${n}` } });
        expect(await statuses(GROUPS, invented)).toEqual([401, 401, 401, 429, 429]);
        expect(await statuses(GROUPS, () => ({ key: own }))).toEqual([200, 200, 200, 429, 429]);
        expect(await statuses('/healthz', () => ({}))).toEqual([200, 200, 200, 200, 200]);
        expect((await send('GET', '/v1/domains/south/groups', { key: other })).status).toBe(200);

        const limited = await send('GET', GROUPS, { key: own });
        expectProblem(limited, 429, '3 requests a minute');
        expect(Number(limited.headers['retry-after'])).toBeGreaterThan(0);
      }));
  });
});
