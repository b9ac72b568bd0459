import * as z from 'zod';
import { InputError, NotFoundError } from '../../core/errors.js';
import type { Group, StoredModel } from '../../library/api/group.js';
import type { GroupStatus } from '../../library/api/records.js';
import type { Note } from '../../core/notes.js';
import { closedObject } from '../../core/schema-faults.js';
import { pageOf } from '../../library/stored/paging.js';
import { advised, advisedStatus } from '../advice.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { logChange } from '../log-change.js';
import { checkIfMatch, modelTag } from '../model-tag.js';
import * as answers from '../schemas/answers.js';
import { countUpTo, domainPath, GROUP_URL, groupPath, model, noQuery, pageQuery, side } from '../schemas/requests.js';
import { modelTrial } from '../schemas/trial.js';

const shared = { tags: ['groups'], params: groupPath, querystring: noQuery };

const list = {
  ...shared,
  operationId: 'listGroups',
  summary: "A domain's groups, by name",
  params: domainPath,
  querystring: pageQuery,
  response: { 200: z.object({ groups: z.array(answers.group), next: answers.next }) },
};

const put = {
  ...shared,
  operationId: 'putGroup',
  summary: 'Make a group, or replace its model',
  description:
    'Without "model", a new group infers its own, and one that exists keeps what it has. With If-Match, the answer ' +
    'is 412 unless the group exists and still has the model that the ETag was given for.',
  querystring: closedObject({
    dryRun: z
      .enum(['true', 'false'])
      .optional()
      .describe('Stores nothing, and says what the model would do to the lists.'),
    side: side.optional().describe('With dryRun: whose lists to compare. Default: left.'),
    sample: countUpTo(1000).optional().describe('With dryRun: how many. Default 200.'),
  }).refine(
    ({ dryRun, side, sample }) => dryRun === 'true' || (side ?? sample) === undefined,
    'takes side and sample only with dryRun=true',
  ),
  body: closedObject({ model: model.optional() }).default({}),
  response: { 200: z.union([answers.group, modelTrial]), 201: answers.group },
};

const rollback = {
  ...shared,
  operationId: 'rollBackModel',
  summary: 'Bring back the model before the last, with its fit',
  description: 'The next cycle makes the lists. It obeys If-Match as a PUT does.',
  body: closedObject({}).default({}),
  response: { 200: answers.group },
};

const get = { ...shared, operationId: 'getGroup', summary: "A group's status", response: { 200: answers.group } };

const drop = {
  ...shared,
  operationId: 'deleteGroup',
  summary: 'Delete a group, with its nodes and lists',
  response: { 204: answers.noContent },
};

export function groupRoutes(app: App, { loom, service }: ServerParts): void {
  app.get(
    '/v1/domains/:domain/groups',
    { schema: list, config: { access: 'read' } },
    async ({ params, query }, reply) => {
      const all = await loom.groups({ ...params, signal: untilClientLeaves(reply) });
      const { items, next } = await pageOf(all, query, ({ name }) => name);
      return { groups: items.map(advisedStatus), next };
    },
  );

  app.put(GROUP_URL, { schema: put, config: { access: 'admin' } }, async ({ body, headers, query }, reply) => {
    const group = groupOf(loom, reply);
    if (query.dryRun === 'true') {
      if (!body.model) throw noModelToTry();
      const notes: Note[] = [];
      const call = { signal: untilClientLeaves(reply), onNote: (note: Note) => void notes.push(note) };
      return reply.send(advised({ ...(await group.tryModel(body.model, { ...query, ...call })), notes }));
    }
    const check = (current: StoredModel | undefined): void => checkIfMatch(headers['if-match'], current);
    const leftAlone = body.model ? undefined : await statusIfThere(group);
    if (leftAlone) {
      check(leftAlone);
      return reply.header('etag', modelTag(leftAlone)).send(advisedStatus(leftAlone));
    }
    let before: string | undefined;
    const { created, stored } = await group.setModelIf(body.model ?? {}, (current) => {
      check(current);
      before = current && modelTag(current);
    });
    if (modelTag(stored) !== before) logChange(service, reply.request, created ? 'group-created' : 'model-changed');
    const status = advisedStatus(await group.status());
    // The tag is of the model that was written, though another may have replaced it by now.
    return reply
      .code(created ? 201 : 200)
      .header('etag', modelTag(stored))
      .send(status);
  });

  app.post(`${GROUP_URL}/rollback`, { schema: rollback, config: { access: 'admin' } }, async (request, reply) => {
    const group = groupOf(loom, reply);
    const stored = await group.rollbackIf((current) => checkIfMatch(request.headers['if-match'], current));
    logChange(service, request, 'model-rolled-back');
    const status = advisedStatus(await group.status());
    return reply.header('etag', modelTag(stored)).send(status);
  });

  app.get(GROUP_URL, { schema: get, config: { access: 'read' } }, async (_, reply) => {
    const status = await groupOf(loom, reply).status();
    return reply.header('etag', modelTag(status)).send(advisedStatus(status));
  });

  app.delete(GROUP_URL, { schema: drop, config: { access: 'admin' } }, async (request, reply) => {
    await groupOf(loom, reply).drop();
    logChange(service, request, 'group-dropped');
    return reply.code(204).send();
  });
}

function noModelToTry(): InputError {
  return new InputError({ code: 'bad-request', problem: 'A dry run needs a model to try.', fix: 'Send {"model": …}.' });
}

async function statusIfThere(group: Group): Promise<GroupStatus | undefined> {
  try {
    return await group.status();
  } catch (error) {
    if (error instanceof NotFoundError) return undefined;
    throw error;
  }
}
