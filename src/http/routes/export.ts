import { closedObject } from '../../core/schema-faults.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { DOWNLOAD, fileAnswer, fileQuery, sendFile } from '../download.js';
import { GROUP_URL, groupPath, listQuery } from '../schemas/requests.js';

const schema = {
  tags: ['matches'],
  operationId: 'exportLists',
  summary: 'Every published list of a side, as a file',
  params: groupPath,
  querystring: closedObject({ side: listQuery.shape.side, limit: listQuery.shape.limit, ...fileQuery }),
  response: { 200: fileAnswer },
};

export function exportRoutes(app: App, { loom }: ServerParts): void {
  app.get(`${GROUP_URL}/export`, { schema, ...DOWNLOAD }, ({ query }, reply) => {
    const wanted = { ...query, with: [query.with ?? []].flat(), signal: untilClientLeaves(reply) };
    return sendFile(reply, groupOf(loom, reply).exportFile(wanted), query.format);
  });
}
