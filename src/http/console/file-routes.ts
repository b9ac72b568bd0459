import type { FastifyReply } from 'fastify';
import { LIMITS } from '../../core/limits.js';
import { runOnThread } from '../../core/long-work/run-on-thread.js';
import { uploadMemory } from '../../core/long-work/upload-memory.js';
import type { Note } from '../../core/notes.js';
import type { Group } from '../../library/api/group.js';
import type { ImportReport } from '../../library/api/records.js';
import { parseModelFile } from '../../library/given-model.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { type FormFile, readForm } from '../bodies/form.js';
import { logChange } from '../log-change.js';
import { HttpError } from '../problems.js';
import { readOptionsOf } from '../schemas/read-options.js';
import { domainPath, groupPath } from '../schemas/requests.js';
import { createForm, inspectForm, sheetsForm, tablesOf, updateForm } from './file-forms.js';
import type { FileInput, FilePieces, FileQuestion } from './file-task.js';
import { updateView } from './update-view.js';
import { DOMAIN_URL, GROUP_URL } from './urls.js';

const bodyLimit = LIMITS.requestBytes;

/** Files that are dropped on the page: what would be made of them, a new group that holds them, or a later export. */
export function fileRoutes(app: App, { loom, service, settings }: ServerParts): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('multipart/form-data', readForm);

  function ask(
    question: FileQuestion,
    files: { left: FormFile; right?: FormFile },
    domain: string,
    reply: Pick<FastifyReply, 'raw'>,
  ): Promise<unknown> {
    const names = { left: files.left.name, right: files.right?.name };
    return runOnThread<FileInput, unknown, FilePieces>(
      'http/console/file-task.js',
      { question, names, memoryBytes: uploadMemory(settings) },
      { domain, signal: untilClientLeaves(reply), caller: { pieceOf: (side, index) => files[side]?.pieces[index] } },
    );
  }

  /** Here and not in the browser, which may be gone by now. Should the cycle not start, the group's page offers one. */
  async function withCycle({ domain, name }: Group, report: ImportReport): Promise<ImportReport> {
    await service.requestCycle(domain, name).catch((err: unknown) => app.log.warn({ err }, 'A cycle did not start.'));
    return report;
  }

  app.post(
    `${DOMAIN_URL}/sheets`,
    { bodyLimit, schema: { params: domainPath, body: sheetsForm }, config: { access: 'write' } },
    ({ params, body }, reply) => ask('sheets', body, params.domain, reply),
  );

  app.post(
    `${DOMAIN_URL}/inspect`,
    { bodyLimit, schema: { params: domainPath, body: inspectForm }, config: { access: 'write' } },
    async ({ params, body }, reply) => {
      const { preset, id, rightId, duplicates, order, decimal, corrections } = body;
      const overrides = { id: (id ?? rightId) === undefined ? undefined : { left: id, right: rightId } };
      const choices = { preset, overrides, duplicates, order, decimal, corrections };
      return ask({ ...choices, ...readOptionsOf(body), model: await modelIn(body.model) }, body, params.domain, reply);
    },
  );

  app.post(
    GROUP_URL,
    { bodyLimit, schema: { params: groupPath, body: createForm }, config: { access: 'admin' } },
    async ({ params, body }, reply) => {
      const signal = untilClientLeaves(reply);
      if ((await loom.groups({ ...params, signal })).some(({ name }) => name === params.group)) {
        const problem = `There is already a group called ${JSON.stringify(params.group)}.`;
        throw new HttpError(409, { code: 'group-exists', problem, fix: 'Choose another name.' });
      }
      const [group, model] = [groupOf(loom, reply), await modelIn(body.model)];
      const options = { model, preset: model?.fields ? undefined : body.preset, duplicates: body.duplicates };
      const report = await group.import({
        ...tablesOf(body),
        ...readOptionsOf(body),
        ...options,
        signal,
        onThread: true,
      });
      logChange(service, reply.request, 'group-created');
      return reply.code(201).send(await withCycle(group, report));
    },
  );

  app.post(
    `${GROUP_URL}/update`,
    { bodyLimit, schema: { params: groupPath, body: updateForm }, config: { access: 'write' } },
    async ({ body }, reply) => {
      const group = groupOf(loom, reply);
      // An import would make a group that was deleted again.
      await group.cycles({ limit: 1 });
      const notes: Note[] = [];
      const options = {
        ...tablesOf(body),
        ...readOptionsOf(body),
        duplicates: body.duplicates,
        replace: body.replace,
        confirm: () => body.confirm ?? false,
        onNote: (note: Note) => void notes.push(note),
        signal: untilClientLeaves(reply),
        onThread: true,
      };
      if (body.dryRun) return updateView(await group.import({ ...options, dryRun: true }), notes);
      return withCycle(group, await group.import(options));
    },
  );
}

async function modelIn(file?: FormFile): Promise<Awaited<ReturnType<typeof parseModelFile>> | undefined> {
  return file && parseModelFile(file.name, Buffer.concat(file.pieces));
}
