import type { FastifyReply } from 'fastify';
import { Readable } from 'node:stream';
import * as z from 'zod';
import { DUPLICATES } from '../../core/duplicates.js';
import { LIMITS } from '../../core/limits.js';
import { runOnThread } from '../../core/long-work/run-on-thread.js';
import { uploadMemory } from '../../core/long-work/upload-memory.js';
import type { ReadOptions } from '../../core/read-options.js';
import type { ModelOptions, NamedBytes } from '../../library/api/input.js';
import { parseModelFile } from '../../library/given-model.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { FormFile, readForm } from '../bodies/form.js';
import { HttpError } from '../problems.js';
import { readOptions, readOptionsOf } from '../schemas/read-options.js';
import { domainPath, groupPath } from '../schemas/requests.js';
import type { FilePieces, InspectInput } from './inspect-task.js';
import { DOMAIN_URL, GROUP_URL } from './urls.js';
import type { Inspection } from './views.js';

/** A model is checked on the event loop. */
const MODEL_BYTES = 2 ** 18;

const file = z.instanceof(FormFile, { error: 'must be a file' });

const form = z.object({
  left: file,
  right: file.optional(),
  model: file
    .refine(
      ({ pieces }) => pieces.reduce((bytes, { length }) => bytes + length, 0) <= MODEL_BYTES,
      'is larger than 256 KiB',
    )
    .optional(),
  preset: z.enum(['compatibility', 'linkage']).optional(),
  id: z.string().optional(),
  rightId: z.string().optional(),
  duplicates: z.enum(DUPLICATES).optional(),
  order: z.enum(['dmy', 'mdy']).optional(),
  decimal: z.enum(['.', ',']).optional(),
  ...readOptions,
});

type Form = z.infer<typeof form>;

/** Files that are dropped on the page: what would be inferred from them, and a new group that holds them. */
export function fileRoutes(app: App, { loom, settings }: ServerParts): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('multipart/form-data', readForm);
  const bodyLimit = LIMITS.requestBytes;

  async function inspect(domain: string, body: Form, reply: Pick<FastifyReply, 'raw'>): Promise<Inspection> {
    const { left, right, order, decimal } = body;
    const names = { left: left.name, right: right?.name };
    const memoryBytes = uploadMemory(settings);
    return runOnThread<InspectInput, Inspection, FilePieces>(
      'http/console/inspect-task.js',
      { ...(await optionsOf(body)), names, order, decimal, memoryBytes },
      { domain, signal: untilClientLeaves(reply), caller: { pieceOf: (side, index) => body[side]?.pieces[index] } },
    );
  }

  app.post(
    `${DOMAIN_URL}/inspect`,
    { bodyLimit, schema: { params: domainPath, body: form } },
    ({ params, body }, reply) => inspect(params.domain, body, reply),
  );

  app.post(GROUP_URL, { bodyLimit, schema: { params: groupPath, body: form } }, async ({ params, body }, reply) => {
    const signal = untilClientLeaves(reply);
    if ((await loom.groups({ ...params, signal })).some(({ name }) => name === params.group)) {
      const problem = `There is already a group called ${JSON.stringify(params.group)}.`;
      throw new HttpError(409, { code: 'group-exists', problem, fix: 'Choose another name.' });
    }
    const options = await optionsOf(body);
    // Only a model with its fields written out can say how dates and numbers are spelt.
    if (body.order || body.decimal) options.model = (await inspect(params.domain, body, reply)).model;
    const tables = { left: bytesOf(body.left), right: body.right && bytesOf(body.right) };
    return reply.code(201).send(await groupOf(loom, reply).import({ ...tables, ...options, signal, onThread: true }));
  });
}

async function optionsOf({
  model,
  preset,
  id,
  rightId,
  duplicates,
  ...others
}: Form): Promise<ModelOptions & ReadOptions> {
  return {
    model: model && (await parseModelFile(model.name, Buffer.concat(model.pieces))),
    overrides: { id: rightId === undefined ? id : { left: id, right: rightId } },
    duplicates,
    preset,
    ...readOptionsOf(others),
  };
}

function bytesOf({ name, pieces }: FormFile): NamedBytes {
  return { name, bytes: Readable.from(pieces) };
}
