// Each request starts as one that succeeds, and has one part spoilt, so that it gets past the checks of the others.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { startServer } from './test-server.js';

const RUNS_A_ROUTE = 24;
const MODEL = { fields: [{ column: 'city', compare: 'category' as const }], topK: 5 };
const NODE = { metadata: { city: 'Oslo' } };
const PAIRS = { pairs: [['a', 'b']] };

/** By the end of a route's pattern, what a sound request has beside its path. */
const SOUND: Record<string, { query?: Record<string, string>; body?: unknown }> = {
  'PUT /v1': { body: { model: MODEL } },
  'GET /v1/nodes': { query: { side: 'left', limit: '2', cursor: '', createdAfter: '2001-01-01' } },
  'POST /v1/nodes': { query: { side: 'left' }, body: [{ referenceId: 'c', ...NODE }] },
  'PUT /v1/nodes/:id': { query: { side: 'left' }, body: NODE },
  'GET /v1/nodes/:id/matches': { query: { limit: '2', explain: 'true' } },
  'POST /v1/search': { query: { explain: 'true' }, body: NODE },
  'POST /v1/exclusions': { body: PAIRS },
  'DELETE /v1/exclusions': { body: PAIRS },
  'POST /v1/cycles': { body: { full: false } },
  'GET /v1/cycles': { query: { limit: '2', cursor: '' } },
  'PUT /v1/feed': { body: { on: true } },
  'GET /v1/changes': { query: { after: '0', limit: '2' } },
  'POST /console/people': { body: { ids: ['a'] } },
  'DELETE /console/node': { query: { id: 'a' } },
  'POST /console/assignment': { body: { pair: ['a', 'b'] } },
  'PUT /console/assignment/kept': { body: { pair: ['a', 'b'], isKept: true } },
  'GET /console/nodes': { query: { find: 'a', cursor: '' } },
  'GET /console/node': { query: { id: 'a', limit: '2' } },
  'GET /console/pair': { query: { id: 'a', other: 'b' } },
  'GET /console/emptiness': { query: { id: 'a' } },
  'POST /console/preview': { query: { id: 'a' }, body: { model: MODEL } },
};
/** They take forms, which the console's tests send. */
const TAKE_NO_JSON = ['POST /console', 'POST /console/update'];

const ODD = ['', '\0', '\ud800', '__proto__', 'constructor', '-1', '1e999', '../x', '0000-01-01', 'right', 'city'];
const oddText = fc.oneof(fc.constantFrom(...ODD), fc.string());
const oddValue = fc.oneof(oddText, fc.jsonValue({ maxDepth: 2 }));

/** The value with one of its members, at any depth, replaced, or with one added. */
function spoilt(value: unknown): fc.Arbitrary<unknown> {
  if (typeof value !== 'object' || value === null) return oddValue;
  const withMember = (key: string, member: unknown) =>
    Array.isArray(value) ? value.with(Number(key), member) : { ...value, [key]: member };
  const replaced = Object.entries(value).map(([key, member]) => spoilt(member).map((odd) => withMember(key, odd)));
  const added = fc
    .tuple(oddText, oddValue)
    .map(([key, odd]) => (Array.isArray(value) ? [...value, odd] : withMember(key, odd)));
  return fc.oneof(added, ...replaced, ...replaced, ...replaced);
}

const encoded = (part: unknown) =>
  encodeURIComponent(Buffer.from(typeof part === 'string' ? part : JSON.stringify(part)).toString());

describeOnPostgres('odd paths, queries and bodies', (databases) => {
  test('every route succeeds on a sound request, and fails on no spoilt one', async () => {
    const loom = await open(await databases.create());
    const server = await startServer(loom);
    onTestFinished(() => server.close().then(() => loom.close()));
    const statuses: number[] = [];

    for (const [index, { method, url }] of server.routes.entries()) {
      const name = `${method} ${url.replace('/domains/:domain/groups/:group', '')}`;
      if (!url.includes(':group') || method === 'HEAD' || TAKE_NO_JSON.includes(name)) continue;
      const group = loom.group(`g${index}`);
      await group.import({ left: ['a', 'b'].map((id) => ({ id, city: 'Oslo' })), model: MODEL });
      if (url.endsWith('/rollback')) await group.setModel({ ...MODEL, topK: 4 });
      if (url.endsWith('/changes')) await group.setFeed(true);
      const cycle = await group.cycle();
      if (url.includes('/assignment')) await group.assign();
      const ids = { id: url.includes('/cycles/') ? cycle.id : 'a', other: 'b' };
      const sound: Record<string, any> = { ...(url.includes(':id') && { ids }), query: {}, ...SOUND[name] };

      const send = async ({ ids, query, body }: typeof sound) => {
        const path = url.replace(/:(\w+)/g, (_, part) =>
          encoded({ ...ids, domain: 'default', group: group.name }[part]),
        );
        const target = `${path}?${Object.entries(query)
          .map((pair) => pair.map(encoded).join('='))
          .join('&')}`;
        return {
          ...(await server.send(method, target, { body: JSON.stringify(body) })),
          sent: `${method} ${target} ${JSON.stringify(body)}`,
        };
      };
      const answer = await send(sound);
      expect.soft(answer.status, `${answer.sent} ${answer.text}`).toBeLessThan(300);

      const requests = fc.oneof(
        ...Object.entries(sound).map(([part, value]) => spoilt(value).map((odd) => ({ ...sound, [part]: odd }))),
      );
      for (const request of fc.sample(requests, { seed: index, numRuns: RUNS_A_ROUTE })) {
        const { status, sent } = await send(request);
        expect(status, `${sent} ${server.logged.at(-1)}`).toBeLessThan(500);
        statuses.push(status);
      }
    }
    const shareOf = (isCounted: (status: number) => boolean) => statuses.filter(isCounted).length / statuses.length;
    expect(shareOf((status) => status < 300)).toBeGreaterThan(0.1);
    expect(shareOf((status) => status === 404)).toBeLessThan(0.25);
  });
});
