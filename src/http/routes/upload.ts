import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import type { NamedBytes } from '../../library/api/input.js';
import { closedObject } from '../../core/schema-faults.js';
import { DUPLICATES } from '../../core/duplicates.js';
import { LIMITS } from '../../core/limits.js';
import type { Note } from '../../core/notes.js';
import { adviceFor } from '../advice.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { checkJsonBytes } from '../bodies/json-body.js';
import * as answers from '../schemas/answers.js';
import { readOptions, readOptionsOf } from '../schemas/read-options.js';
import { GROUP_URL, groupPath, metadata, side } from '../schemas/requests.js';

const JSON_TYPES = ['application/json', 'application/x-ndjson', 'application/ndjson', 'application/jsonl'];
const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const TABLE_TYPES = ['text/csv', 'text/tab-separated-values', XLSX_TYPE];

type Upload = Omit<NamedBytes, 'name'> & { bytes: Buffer };

const NO_NODES = /^\ufeff?\s*(?:\[\s*\]|\{\s*"nodes"\s*:\s*\[\s*\]\s*(?:,\s*"next"\s*:\s*null\s*)?\})\s*$/;
const LONGEST_WITHOUT_NODES = 200;
/** A longer body could hold the event loop for tens of milliseconds, and so could a short gzip, zip or Parquet file. */
const LONGEST_READ_HERE = 2 ** 15;
const PACKED = /^(?:1f8b|504b0304|50415231)/;

const record = z.object({ referenceId: z.string(), side: side.optional(), metadata }).meta({ id: 'NodeRecord' });
const flatRow = z.looseObject({}).describe("Values by column, among them the id: as in a file's row.");

const schema = {
  tags: ['nodes'],
  operationId: 'putNodes',
  summary: 'Add or update many nodes, all or nothing',
  params: groupPath,
  querystring: closedObject({
    side: side.optional().describe('For nodes that name none; default left. Under a partition, the role decides.'),
    duplicates: z.enum(DUPLICATES).optional().describe('For rows with one id, or of one person. Default: error.'),
    ...readOptions,
  }),
  response: {
    200: z.object({ added: z.int(), updated: z.int(), unchanged: z.int(), notes: answers.notes }),
  },
};

/** A body this large is checked row by row as it is read, so these only describe it. */
const bodies = {
  'application/json': z.union([z.array(record), z.array(flatRow)]),
  'application/x-ndjson': z.string().describe('A record, or a flat row, on each line.'),
  'text/csv': z.string().describe('A table with a header and an id column.'),
  [XLSX_TYPE]: z.string().meta({ format: 'binary' }).describe('A workbook.'),
};

export function uploadRoutes(app: App, { loom }: ServerParts): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser(JSON_TYPES, { parseAs: 'buffer' }, async (request: FastifyRequest, body: Buffer) => ({
    bytes: checkJsonBytes(request, body),
    format: 'json',
  }));
  app.addContentTypeParser(TABLE_TYPES, { parseAs: 'buffer' }, async (_: FastifyRequest, bytes: Buffer) => ({
    bytes,
    format: 'csv',
  }));

  const options = { schema, bodyLimit: LIMITS.requestBytes, config: { bodies } };
  app.post(`${GROUP_URL}/nodes`, options, async ({ query, body }, reply) => {
    if (!body)
      throw new InputError({ code: 'bad-body', problem: 'The body is missing.', fix: 'Send JSON, JSON Lines or CSV.' });
    const notes: Note[] = [];
    const onNote = (note: Note): void => void notes.push({ ...note, fix: adviceFor(note) });
    const group = groupOf(loom, reply);
    // An import would make the group, and so hide a misspelt name.
    await group.cycles({ limit: 1 });
    const { bytes, format } = body as Upload;
    if (bytes.length < LONGEST_WITHOUT_NODES && NO_NODES.test(bytes.toString())) {
      return { added: 0, updated: 0, unchanged: 0, notes };
    }
    const { added, updated, unchanged } = await group.import({
      [query.side ?? 'left']: { name: 'The body', bytes, format },
      ...readOptionsOf(query),
      duplicates: query.duplicates,
      onThread: bytes.length > LONGEST_READ_HERE || PACKED.test(bytes.toString('hex', 0, 4)),
      signal: untilClientLeaves(reply),
      onNote,
    });
    return { added, updated, unchanged, notes };
  });
}
