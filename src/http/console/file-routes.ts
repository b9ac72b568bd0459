import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import type { MatchOptions, NamedBytes } from '../../library/api/input.js';
import { parseModelFile } from '../../library/given-model.js';
import { inferModel } from '../../library/infer-model.js';
import { LIMITS } from '../../core/limits.js';
import type { Note } from '../../core/notes.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { pacedBytes } from '../bodies/paced-bytes.js';
import { HttpError } from '../problems.js';
import { readOptions, readOptionsOf } from '../schemas/read-options.js';
import { domainPath, groupPath } from '../schemas/requests.js';
import { DOMAIN_URL, GROUP_URL } from './urls.js';
import type { Inspection } from './views.js';

const form = z.object({
  left: z.file(),
  right: z.file().optional(),
  model: z.file().max(LIMITS.nodeBytes, 'is larger than 1 MiB').optional(),
  preset: z.enum(['compatibility', 'linkage']).optional(),
  id: z.string().optional(),
  order: z.enum(['dmy', 'mdy']).optional(),
  decimal: z.enum(['.', ',']).optional(),
  ...readOptions,
});

/** Files that are dropped on the page: what would be inferred from them, and a new group that holds them. */
export function fileRoutes(app: App, { loom }: ServerParts): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('multipart/form-data', { parseAs: 'buffer' }, parseForm);
  const bodyLimit = LIMITS.requestBytes;

  app.post(
    `${DOMAIN_URL}/inspect`,
    { bodyLimit, schema: { params: domainPath, body: form } },
    async ({ body }, reply): Promise<Inspection> => {
      const notes: Note[] = [];
      const onNote = (note: Note): void => void notes.push(note);
      const inferred = await inferModel({ ...(await inputOf(body)), signal: untilClientLeaves(reply), onNote }, body);
      // The console shows those as `reasons`, in a table.
      return { ...inferred, notes: notes.filter(({ code }) => code !== 'column-judged') };
    },
  );

  app.post(GROUP_URL, { bodyLimit, schema: { params: groupPath, body: form } }, async ({ params, body }, reply) => {
    if ((await loom.groups(params)).some(({ name }) => name === params.group)) {
      const problem = `There is already a group called ${JSON.stringify(params.group)}.`;
      throw new HttpError(409, { code: 'group-exists', problem, fix: 'Choose another name.' });
    }
    const input = { ...(await inputOf(body)), signal: untilClientLeaves(reply) };
    // Only a model with its fields written out can say how dates and numbers are spelt.
    if (body.order || body.decimal) input.model = (await inferModel(await inputOf(body), body)).model;
    const report = await groupOf(loom, reply).import(input);
    return reply.code(201).send(report);
  });
}

async function parseForm({ headers }: FastifyRequest, body: Buffer): Promise<unknown> {
  try {
    return Object.fromEntries(
      await new Response(body, { headers: { 'content-type': headers['content-type']! } }).formData(),
    );
  } catch (cause) {
    throw new InputError({
      code: 'bad-body',
      problem: 'The body is not a whole form.',
      fix: 'Send the files again.',
      cause,
    });
  }
}

async function inputOf({ left, right, model, preset, id, ...others }: z.infer<typeof form>): Promise<MatchOptions> {
  return {
    left: await bytesOf(left),
    right: right && (await bytesOf(right)),
    model: model && (await parseModelFile(model.name, new Uint8Array(await model.arrayBuffer()))),
    overrides: { id },
    preset,
    ...readOptionsOf(others),
  };
}

async function bytesOf(file: File): Promise<NamedBytes> {
  return { name: file.name, bytes: pacedBytes(new Uint8Array(await file.arrayBuffer())) };
}
