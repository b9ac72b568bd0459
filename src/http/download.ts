import type { FastifyReply } from 'fastify';
import { Readable } from 'node:stream';
import * as z from 'zod';
import { FILE_FORMATS, type FileFormat, MEDIA_TYPES } from '../files/write/formats.js';
import { ended } from './app.js';

/** The options of a route that answers with a file. */
export const DOWNLOAD = { exposeHeadRoute: false, config: { access: 'read', kind: 'download' } } as const;

export const fileQuery = {
  format: z
    .enum(FILE_FORMATS)
    .default('csv')
    .describe('xlsx also has names, addresses, and what each pair has in common.'),
  with: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .describe('A column to give for each node and its partner. It may be repeated.'),
};

const file = { schema: z.string().meta({ format: 'binary' }) };

export const fileAnswer = {
  description: 'The file.',
  content: Object.fromEntries(Object.values(MEDIA_TYPES).map((type) => [type, file])),
};

export async function sendFile(
  reply: FastifyReply,
  bytes: AsyncIterable<Uint8Array>,
  format: FileFormat,
): Promise<never> {
  const pieces = bytes[Symbol.asyncIterator]();
  // Whatever is refused is refused before the first piece, and so gets a status of its own.
  const first = await pieces.next();
  void ended(reply)
    .then(() => pieces.return?.())
    .catch((err: unknown) => reply.log.error({ err }, 'A download did not close.'));
  const body = Readable.from({ [Symbol.asyncIterator]: () => pieces }, { objectMode: false });
  if (!first.done) body.unshift(first.value);
  return reply.type(MEDIA_TYPES[format]).header('content-disposition', 'attachment').send(body) as never;
}
