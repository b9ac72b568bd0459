import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type Matchloom, open } from '../../src/index.js';
import { LIMITS } from '../../src/core/limits.js';
import { describeOnEmbedded } from '../support/databases.js';
import { expectProblem, startServer, type TestServer } from './test-server.js';

const GROUP = '/v1/domains/default/groups/people';
const nested = (depth: number) => `${'['.repeat(depth)}${']'.repeat(depth)}`;
const example = (file: string) => fileURLToPath(new URL(`../../examples/dating/${file}`, import.meta.url));
const good = { referenceId: 'new', metadata: { city: 'Oslo' } };

/** Each path is appended to that of the group. */
const FAULTS: [request: string, status: number, cause: string, body?: unknown, type?: string][] = [
  ['GET /nothing', 404, 'no such route'],
  ['POST /nodes/a/b/c/d', 404, 'no such route', '{'],
  ['PATCH /nodes/a', 405, 'no PATCH'],
  ['GET /nodes/%', 400, 'percent-encoded'],
  ['GET /nodes/%ff', 400, 'percent-encoded'],
  ['GET /nodes/a%00', 400, 'NUL'],
  ['GET /nodes/%20', 400, 'blank'],
  [`GET /nodes/${'x'.repeat(513)}`, 400, '512 bytes'],
  [`GET /nodes/${'x'.repeat(20_000)}`, 431, 'too long'],
  ['GET %00', 400, 'cannot be called'],
  [`PUT ${'x'.repeat(300)}`, 400, '255 bytes'],
  ['GET /nodes?cursor=!', 400, 'cursor'],
  ['GET /nodes?cursor=AA', 400, 'cursor'],
  ['GET /cycles?cursor=YQ', 400, 'cursor'],
  ['GET /nodes?limit=0', 400, 'limit must be at least 1'],
  ['GET /nodes?limit=1.5', 400, 'limit must be'],
  ['GET /nodes?createdAfter=yesterday', 400, 'createdAfter must be a time'],
  ['GET /nodes?createdAfter=2030-02-30', 400, 'createdAfter must be a time'],
  ['GET /nodes/a?side=up', 400, 'side must be "left" or "right"'],
  ['GET /nodes/a?side=left&side=right', 400, 'side must be'],
  ['DELETE /nodes/a?sid=right', 400, 'Did you mean "side"?'],
  ['GET /nodes/a/matches?limit=1001', 400, 'at most 1000'],
  ['GET /nodes/a/matches?explain=maybe', 400, 'explain must be'],
  ['POST /cycles?full=true', 400, 'query'],
  ['POST /cycles', 400, 'full must be true or false', { full: 1 }],
  ['PUT ', 400, 'Did you mean "topK"?', { model: { topk: 3 } }],
  ['PUT ', 400, 'unknown key "fields"', { fields: [] }],
  ['PUT ', 400, 'model must be an object', { model: example('model.json') }],
  ['PUT /nodes/a', 400, 'body is missing'],
  ['PUT /nodes/a', 400, 'metadata is missing', {}],
  ['PUT /nodes/a', 400, 'metadata must be an object', { metadata: '{}' }],
  ['PUT /nodes/a', 400, 'metadata must be an object', { metadata: [] }],
  ['PUT /nodes/a', 400, 'an object', 'null'],
  ['PUT /nodes/a', 400, 'line 2, column 13', '{\n"metadata": }'],
  ['PUT /nodes/a', 400, 'JSON', '{"metadata": {"a": NaN}}'],
  ['PUT /nodes/a', 400, 'UTF-8', Buffer.from('{"metadata": {"a": "\xff"}}', 'latin1')],
  ['PUT /nodes/a?side=right', 400, 'symmetric', { metadata: {} }],
  ['PUT /nodes/a', 413, '32 levels', `{"metadata": {"a": ${nested(100_000)}}}`],
  ['PUT /nodes/a', 413, '1 MiB a node', { metadata: { a: 'x'.repeat(LIMITS.nodeBytes) } }],
  ['PUT /nodes/a', 413, '8 MiB', ' '.repeat(9 * LIMITS.nodeBytes)],
  ['PUT /nodes/a', 415, 'text/plain', '{"metadata": {}}', 'text/plain'],
  ['PUT /nodes/a', 415, 'missing', '{"metadata": {}}', ''],
  ['POST /search', 415, 'text/csv', 'id\na', 'text/csv'],
  ['POST /exclusions', 400, 'pairs must be an array', { pairs: example('profiles.csv') }],
  ['POST /exclusions', 400, 'pairs[1] must be two ids', { pairs: [['a', 'b'], ['a']] }],
  ['POST /exclusions', 400, 'pairs[0] must be two ids', '{"pairs": [[9007199254740993, "a"]]}'],
  ['POST /exclusions', 400, 'NUL', { pairs: [['a', '\0']] }],
  ['POST -misspelt/nodes', 404, 'no group', 'id,city\na,Oslo', 'text/csv'],
  ['POST -misspelt/nodes', 404, 'no group', [good]],
  ['POST -misspelt/cycles', 404, 'no group'],
  ['POST /nodes', 400, 'body is missing'],
  ['POST /nodes', 400, 'an object', JSON.stringify(example('profiles.csv'))],
  ['POST /nodes', 400, 'no rows', example('profiles.csv'), 'text/csv'],
  ['POST /nodes', 400, 'record 2 has no object', [good, { referenceId: 'b', metadata: example('model.json') }]],
  ['POST /nodes', 400, 'record 2 has no text', [good, { referenceId: true, metadata: {} }]],
  ['POST /nodes', 400, 'record 2 has a NUL', [good, { referenceId: '\0', metadata: {} }]],
  ['POST /nodes', 400, 'record 2 has a "side"', [good, { ...good, side: 'up' }]],
  ['POST /nodes', 400, 'record 1 has the unknown key "id"', [{ id: 'x', city: 'Oslo' }, good]],
  ['POST /nodes', 400, 'different values', [good, { ...good, metadata: {} }]],
  ['POST /nodes', 400, 'a closing ]', `[${JSON.stringify(good)}`],
  ['POST /nodes', 400, 'line 2', `${JSON.stringify(good)}\n{"ref`, 'application/x-ndjson'],
  ['POST /nodes', 400, 'lines 2 and 3', 'id,city\nx,Oslo\nx,Lima', 'text/csv'],
  ['POST /nodes', 400, 'no column "id"', 'city\nOslo\nOslo\nLima', 'text/csv'],
  ['POST /nodes', 413, '512 bytes', [good, { ...good, referenceId: 'x'.repeat(513) }]],
  ['POST /nodes', 413, '32 levels', `[{"id": "x", "a": ${nested(40)}}]`],
  ['POST /nodes', 413, '64 MiB', Buffer.alloc(LIMITS.requestBytes + 1), 'text/csv'],
  ['POST /nodes', 415, 'x-www-form-urlencoded', 'id=a', 'application/x-www-form-urlencoded'],
];

describeOnEmbedded('malformed requests', (databases) => {
  let loom: Matchloom;
  let server: TestServer;
  let before: unknown;
  const stored = async () => [await loom.groups(), await loom.group('people').nodes()];
  beforeAll(async () => {
    loom = await open(await databases.create());
    await loom
      .group('people')
      .import({ left: ['a', 'b', 'c'].map((id) => ({ id, city: id < 'c' ? 'Oslo' : 'Lima' })) });
    await loom.group('people').cycle();
    before = await stored();
    server = await startServer(loom);
  });
  afterAll(async () => {
    await server.close();
    await loom.close();
  });

  test.for(FAULTS.map((fault) => ({ title: `${fault[0].slice(0, 30)}: ${fault[2]}`, fault })))(
    '$title',
    async ({ fault }) => {
      const [request, status, cause, body, type] = fault;
      const [method, path] = request.split(' ');
      const answer = await server.send(method, GROUP + path, { body, type });
      expectProblem(answer, status, cause);
      expect(answer.json.fix, 'advice for the command line').not.toMatch(/ --[a-z]|`matchloom /);
      if (method !== 'GET') expect(await stored()).toEqual(before);
    },
  );

  test('what is not HTTP gets problem details too', async () => {
    const answer = await text(connect(server.port, '127.0.0.1').end('GET /a b HTTP/1.1\r\n\r\n'));
    expect(answer).toMatch(/^HTTP\/1\.1 400 .*application\/problem\+json.*"status":400/s);
  });
});
