import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { InputError } from '../../core/errors.js';
import type { Group } from '../../library/api/group.js';
import type { CallOptions, NamedBytes } from '../../library/api/input.js';
import type { ImportReport } from '../../library/api/records.js';
import { closedObject } from '../../core/schema-faults.js';
import { LIMITS } from '../../core/limits.js';
import type { Note } from '../../core/notes.js';
import type { Side } from '../../core/node-table.js';
import { adviceFor } from '../advice.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { jsonText } from '../bodies/json-body.js';
import { holdsRecords, nodeRecords, unwrapped } from '../bodies/node-records.js';
import { pacedBytes } from '../bodies/paced-bytes.js';
import * as answers from '../schemas/answers.js';
import { readOptions, readOptionsOf } from '../schemas/read-options.js';
import { GROUP_URL, groupPath, metadata, side } from '../schemas/requests.js';

const JSON_TYPES = ['application/json', 'application/x-ndjson', 'application/ndjson', 'application/jsonl'];
const XLSX_TYPE = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';
const TABLE_TYPES = ['text/csv', 'text/tab-separated-values', XLSX_TYPE];

type Upload = { json: string } | { csv: Buffer };

const record = z.object({ referenceId: z.string(), side: side.optional(), metadata }).meta({ id: 'NodeRecord' });
const flatRow = z.looseObject({}).describe("Values by column, among them the id: as in a file's row.");

const schema = {
  tags: ['nodes'],
  operationId: 'putNodes',
  summary: 'Add or update many nodes, all or nothing',
  params: groupPath,
  querystring: closedObject({
    side: side.optional().describe("For nodes that name none. Default: by the model's partition, or else left."),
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
    json: unwrapped(jsonText(request, body)),
  }));
  app.addContentTypeParser(TABLE_TYPES, { parseAs: 'buffer' }, async (_: FastifyRequest, csv: Buffer) => ({ csv }));

  const options = { schema, bodyLimit: LIMITS.requestBytes, config: { bodies } };
  app.post(`${GROUP_URL}/nodes`, options, async ({ query, body }, reply) => {
    if (!body)
      throw new InputError({ code: 'bad-body', problem: 'The body is missing.', fix: 'Send JSON, JSON Lines or CSV.' });
    const notes: Note[] = [];
    const onNote = (note: Note): void => void notes.push({ ...note, fix: adviceFor(note) });
    const call = { ...readOptionsOf(query), signal: untilClientLeaves(reply), onNote };
    const { added, updated, unchanged } = await store(groupOf(loom, reply), body as Upload, query.side, call);
    return { added, updated, unchanged, notes };
  });
}

async function store(group: Group, upload: Upload, side: Side | undefined, call: CallOptions): Promise<ImportReport> {
  if ('json' in upload && (/^\s*\[\s*\]\s*$/.test(upload.json) || (await holdsRecords(upload.json)))) {
    return group.putNodes(nodeRecords(upload.json, side), call);
  }
  // An import would make the group, and so hide a misspelt name.
  await group.cycles({ limit: 1 });
  const table: NamedBytes =
    'json' in upload
      ? { name: 'The body', bytes: pacedBytes(Buffer.from(upload.json)), format: 'json' }
      : { name: 'The body', bytes: pacedBytes(upload.csv), format: 'csv' };
  return group.import({ [side ?? 'left']: table, ...call });
}
