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

const flag = z
  .enum(['true', 'false'])
  .transform((word) => word === 'true')
  .optional();

const change = z
  .object({
    side,
    referenceId: z.string(),
    change: z.enum(['added', 'updated', 'deleted']),
    columns: z.array(z.string()).describe('Those whose values would change, in a node that is updated.'),
    before: z.record(z.string(), z.unknown()).nullable(),
    after: z.record(z.string(), z.unknown()).nullable(),
  })
  .meta({ id: 'NodeChange' });

const schema = {
  tags: ['nodes'],
  operationId: 'putNodes',
  summary: 'Add or update many nodes, all or nothing',
  params: groupPath,
  querystring: closedObject({
    side: side.optional().describe('For nodes that name none; default left. Under a partition, the role decides.'),
    duplicates: z.enum(DUPLICATES).optional().describe('For rows with one id, or of one person. Default: error.'),
    replace: flag.describe('Also deletes the nodes of the side, and the columns, that the body lacks.'),
    confirm: flag.describe('Lets replace delete over half of a side.'),
    dryRun: flag.describe('Stores nothing, and gives the changes that it would make.'),
    ...readOptions,
  }),
  response: {
    200: z.object({
      added: z.int(),
      updated: z.int(),
      unchanged: z.int(),
      deleted: z.int(),
      changes: z.array(change).optional().describe('With dryRun: up to 1,000 nodes of each kind of change.'),
      notes: answers.notes,
    }),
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

  const options = { schema, bodyLimit: LIMITS.requestBytes, config: { access: 'write', bodies } } as const;
  app.post(`${GROUP_URL}/nodes`, options, async ({ query, body }, reply) => {
    if (!body)
      throw new InputError({ code: 'bad-body', problem: 'The body is missing.', fix: 'Send JSON, JSON Lines or CSV.' });
    const notes: Note[] = [];
    const onNote = (note: Note): void => void notes.push({ ...note, fix: adviceFor(note) });
    const group = groupOf(loom, reply);
    // An import would make the group, and so hide a misspelt name.
    await group.cycles({ limit: 1 });
    const { bytes, format } = body as Upload;
    const { replace, dryRun } = query;
    if (!replace && bytes.length < LONGEST_WITHOUT_NODES && NO_NODES.test(bytes.toString())) {
      return { added: 0, updated: 0, unchanged: 0, deleted: 0, ...(dryRun && { changes: [] }), notes };
    }
    const report = await group.import({
      [query.side ?? 'left']: { name: 'The body', bytes, format },
      ...readOptionsOf(query),
      duplicates: query.duplicates,
      replace,
      dryRun,
      confirm: () => query.confirm ?? false,
      onThread: bytes.length > LONGEST_READ_HERE || PACKED.test(bytes.toString('hex', 0, 4)),
      signal: untilClientLeaves(reply),
      onNote,
    });
    return { ...report, notes };
  });
}
