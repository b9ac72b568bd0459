import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { startServer, type TestServer } from './test-server.js';

describeOnPostgres('If-Match', (databases) => {
  let loom: Matchloom;
  let server: TestServer;
  beforeAll(async () => {
    loom = await open(await databases.create());
    server = await startServer(loom);
  });
  afterAll(async () => {
    await server?.close();
    await loom?.close();
  });

  const pathOf = (group: string) => `/v1/domains/default/groups/${group}`;
  const get = (group: string) => server.send('GET', pathOf(group));
  const put = (group: string, topK?: number, tag?: string) =>
    server.send('PUT', pathOf(group), {
      body: topK ? { model: { topK } } : {},
      headers: tag ? { 'if-match': tag } : {},
    });

  test('a tag outlasts new nodes, and lets one of several writers through', async () => {
    const { etag } = (await put('race', 1)).headers;
    await loom.group('race').putNode('a', { city: 'York' });
    expect((await get('race')).headers.etag).toBe(etag);

    const answers = await Promise.all([2, 3, 4, 5].map((topK) => put('race', topK, etag)));
    const [won, ...lost] = answers.sort((a, b) => a.status - b.status);
    expect(lost.map(({ status, json }) => [status, json.code])).toEqual(Array(3).fill([412, 'model-changed']));
    expect(await get('race')).toMatchObject({ headers: { etag: won.headers.etag }, json: { model: won.json.model } });
    expect((await put('race', undefined, etag)).status).toBe(412);
    expect((await put('race', 6, `"other", W/${won.headers.etag}`)).status).toBe(200);
    expect((await put('race', 7, '*')).status).toBe(200);
  });

  test('it makes no group, and is not met by a new group of the same name', async () => {
    const { etag } = (await put('gone', 1)).headers;
    await loom.group('gone').drop();
    for (const answer of [await put('gone', 2, etag), await put('gone', undefined, '*')])
      expect([answer.status, answer.json.code]).toEqual([412, 'no-such-group']);
    expect((await get('gone')).status).toBe(404);

    await put('gone', 1);
    expect((await put('gone', 2, etag)).json.code).toBe('model-changed');
  });
});
