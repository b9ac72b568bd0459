import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import { adviceFor, advised } from '../advice.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import type { AssignmentRun } from '../../library/api/stored-assignment.js';
import { DOWNLOAD, fileAnswer, fileQuery, sendFile } from '../download.js';
import { assignmentPage, assignmentRun, assignSettings, status } from '../schemas/assignment.js';
import { GROUP_URL, groupPath, noQuery, pageQuery, pairs } from '../schemas/requests.js';

const URL = `${GROUP_URL}/assignment`;
const PAGE_NODES = 100;

const shared = { tags: ['assignment'], params: groupPath };

const filter = {
  round: z.string().optional().describe('Reads this round, and not the current assignment.'),
  status: status.optional().describe('Gives only the rows that have it.'),
};

const start = {
  ...shared,
  operationId: 'assign',
  summary: 'Start an assignment',
  description:
    'Each key wins over the model\'s "assign". Read the URL in the Location header until the run\'s status is no longer "running".',
  querystring: noQuery,
  body: closedObject({
    ...assignSettings,
    keep: pairs.optional(),
    round: z.string().optional().describe('Bars the pairs from later rounds.'),
  }).default({}),
  response: { 200: assignmentRun.describe('The round was made before.'), 202: assignmentRun },
};

const get = {
  ...shared,
  operationId: 'getAssignment',
  summary: 'A page of the assignment, with its summary and the latest run',
  description: '"limit" counts left nodes, each with all its rows.',
  querystring: closedObject({ ...pageQuery.shape, ...filter, with: fileQuery.with }),
  response: { 200: assignmentPage },
};

const download = {
  ...shared,
  operationId: 'exportAssignment',
  summary: 'The whole assignment, as a file',
  querystring: closedObject({ ...filter, ...fileQuery }),
  response: { 200: fileAnswer },
};

export function assignmentRoutes(app: App, { loom, service }: ServerParts): void {
  app.post(URL, { schema: start, config: { access: 'write' } }, async ({ body }, reply) => {
    const { domain, name } = groupOf(loom, reply);
    const { run, isNew } = await service.requestAssignment(domain, name, body);
    const url = `/v1/domains/${encodeURIComponent(domain)}/groups/${encodeURIComponent(name)}/assignment`;
    const location = isNew || body.round === undefined ? url : `${url}?round=${encodeURIComponent(body.round)}`;
    return reply
      .code(isNew ? 202 : 200)
      .header('location', location)
      .send(advisedRun(run));
  });

  app.get(URL, { schema: get, config: { access: 'read' } }, async ({ query }, reply) => {
    const page = await groupOf(loom, reply).assignment({
      limit: PAGE_NODES,
      ...query,
      with: [query.with ?? []].flat(),
    });
    return { ...page, run: page.run && advisedRun(page.run) };
  });

  app.get(`${URL}/export`, { schema: download, ...DOWNLOAD }, ({ query }, reply) => {
    const wanted = { ...query, with: [query.with ?? []].flat(), signal: untilClientLeaves(reply) };
    return sendFile(reply, groupOf(loom, reply).exportAssignment(wanted), query.format);
  });
}

function advisedRun({ error, ...run }: AssignmentRun): AssignmentRun {
  return { ...advised(run), error: error && { ...error, fix: adviceFor(error)! } };
}
