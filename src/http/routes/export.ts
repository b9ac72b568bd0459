import { Readable } from 'node:stream';
import * as z from 'zod';
import { closedObject } from '../../core/schema-faults.js';
import { FILE_FORMATS, MEDIA_TYPES } from '../../files/write/formats.js';
import { type App, ended, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { GROUP_URL, groupPath, listQuery } from '../schemas/requests.js';

const file = { schema: z.string().meta({ format: 'binary' }) };

const schema = {
  tags: ['matches'],
  operationId: 'exportLists',
  summary: 'Every published list of a side, as a file',
  params: groupPath,
  querystring: closedObject({
    side: listQuery.shape.side,
    limit: listQuery.shape.limit,
    format: z
      .enum(FILE_FORMATS)
      .default('csv')
      .describe('xlsx also has names, addresses, and what each pair has in common.'),
    with: z
      .union([z.string(), z.array(z.string())])
      .optional()
      .describe('A column to give for each node and its partner. It may be repeated.'),
  }),
  response: {
    200: {
      description: 'The file.',
      content: Object.fromEntries(Object.values(MEDIA_TYPES).map((type) => [type, file])),
    },
  },
};

export function exportRoutes(app: App, { loom }: ServerParts): void {
  const options = { schema, exposeHeadRoute: false, config: { kind: 'download' } } as const;
  app.get(`${GROUP_URL}/export`, options, async ({ query }, reply) => {
    const wanted = { ...query, with: [query.with ?? []].flat(), signal: untilClientLeaves(reply) };
    const pieces = groupOf(loom, reply).exportFile(wanted)[Symbol.asyncIterator]();
    // Whatever is refused is refused before the first piece, and so gets a status of its own.
    const first = await pieces.next();
    void ended(reply)
      .then(() => pieces.return?.())
      .catch((err: unknown) => reply.log.error({ err }, 'A download did not close.'));
    const body = Readable.from({ [Symbol.asyncIterator]: () => pieces }, { objectMode: false });
    if (!first.done) body.unshift(first.value);
    return reply
      .type(MEDIA_TYPES[query.format])
      .header('content-disposition', 'attachment')
      .send(body as never);
  });
}
