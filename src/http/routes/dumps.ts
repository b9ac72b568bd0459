import type { Readable } from 'node:stream';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import { closedObject } from '../../core/schema-faults.js';
import { MEDIA_TYPES } from '../../files/write/formats.js';
import type { LoadReport } from '../../library/api/dumps.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { DOWNLOAD, sendFile } from '../download.js';
import { logChange } from '../log-change.js';
import { described } from '../schemas/answers.js';
import { domainPath, GROUP_URL, groupPath, noQuery } from '../schemas/requests.js';

const dump = z.string().meta({ format: 'binary' });
const shared = {
  tags: ['dumps'],
  querystring: noQuery,
  response: { 200: { description: 'The dump.', content: { [MEDIA_TYPES.jsonl]: { schema: dump } } } },
};

const ofGroup = {
  ...shared,
  operationId: 'dumpGroup',
  summary: "A group's model, fit, nodes, exclusions and assignment",
  params: groupPath,
};
const ofDomain = {
  ...shared,
  operationId: 'dumpDomain',
  summary: "All of a domain's groups, as of one moment",
  params: domainPath,
};

const report = described<LoadReport>()({
  name: z.string(),
  nodes: z.int(),
  exclusions: z.int(),
  assignments: z.int(),
  hasFit: z.boolean(),
});

const load = {
  tags: shared.tags,
  operationId: 'loadDump',
  summary: 'Store the groups of a dump, all or nothing',
  params: domainPath,
  querystring: closedObject({
    as: z.string().optional().describe('Another name for the group, if the dump holds one alone.'),
  }),
  response: { 201: z.object({ groups: z.array(report) }) },
};

export function dumpRoutes(app: App, { loom, service }: ServerParts): void {
  app.get(`${GROUP_URL}/dump`, { schema: ofGroup, ...DOWNLOAD }, (_, reply) =>
    sendFile(reply, groupOf(loom, reply).dump(), 'jsonl'),
  );

  app.get('/v1/domains/:domain/dump', { schema: ofDomain, ...DOWNLOAD }, ({ params }, reply) =>
    sendFile(reply, loom.dump({ ...params, signal: untilClientLeaves(reply) }), 'jsonl'),
  );

  // A dump says itself what it is, and is streamed whatever its size.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_, body, done) => done(null, body));
  // For the operator alone, since shared workers run a dump's fit as it is.
  const config = { access: 'operator', kind: 'upload', bodies: { [MEDIA_TYPES.jsonl]: dump } } as const;
  app.post('/v1/domains/:domain/load', { schema: load, config }, async (request, reply) => {
    const { params, query, caller } = request;
    const body = request.body as Readable | undefined;
    if (!body) throw new InputError({ code: 'bad-body', problem: 'The body is missing.', fix: 'Send a dump.' });
    const options = { ...params, ...query, signal: untilClientLeaves(reply) };
    // What is left of a refused dump is read, so that the client hears why.
    const groups = await loom.load(body.iterator({ destroyOnReturn: false }), options).finally(() => body.resume());
    for (const { name } of groups) logChange(service, { caller, params: { ...params, group: name } }, 'group-created');
    return reply.code(201).send({ groups });
  });
}
