import { Readable } from 'node:stream';
import { InputError } from '../../core/errors.js';
import { giveWay } from '../../core/long-work/steps.js';
import type { Group } from '../../library/api/group.js';
import type { ListStream } from '../../library/api/runs.js';
import { ListEncoder } from '../../files/write/list-encoder.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { groupPath, sideQuery } from '../schemas/requests.js';
import { SummaryCache } from './summary-cache.js';
import { GROUP_URL } from './urls.js';

const schema = { params: groupPath, querystring: sideQuery };

/** A whole group: its model in full, the figures for its charts, and its lists as a file. */
export function groupViewRoutes(app: App, { loom }: ServerParts): void {
  const summaries = new SummaryCache();

  app.get(`${GROUP_URL}/model`, { schema: { params: groupPath } }, (_, reply) =>
    modelToEdit(groupOf(loom, reply), untilClientLeaves(reply)),
  );

  app.get(`${GROUP_URL}/summary`, { schema }, ({ query }, reply) =>
    summaries.of(groupOf(loom, reply), query.side, untilClientLeaves(reply)),
  );

  app.get(
    `${GROUP_URL}/lists`,
    { schema, exposeHeadRoute: false, config: { kind: 'download' } },
    async ({ query }, reply) => {
      const lists = await groupOf(loom, reply).openLists({ ...query, signal: untilClientLeaves(reply) });
      const file = Readable.from(csvOf(lists), { objectMode: false });
      // Not in the generator, which never starts if the client has already left.
      file.once(
        'close',
        () => void lists.close().catch((err) => reply.log.error({ err }, 'A download did not close.')),
      );
      return reply.type('text/csv; charset=utf-8').header('content-disposition', 'attachment').send(file);
    },
  );
}

/** A model that cannot be fitted comes as it was given, since editing it is the way out. */
async function modelToEdit(group: Group, signal: AbortSignal): ReturnType<Group['describeModel']> {
  try {
    return await group.describeModel({ signal });
  } catch (error) {
    const { model } = await group.status();
    if (!(error instanceof InputError) || !model.fields) throw error;
    const [left, right] = await Promise.all(
      (['left', 'right'] as const).map(async (side) => {
        const { items } = await group.nodes({ side });
        return [...new Set(items.flatMap(({ metadata }) => Object.keys(metadata)))];
      }),
    );
    return { model, reasons: [], columns: { left, right } };
  }
}

async function* csvOf({ ownerIds, partnerIds, chunks }: ListStream): AsyncGenerator<Uint8Array> {
  const encoder = new ListEncoder({ format: 'csv', ownerIds, partnerIds });
  yield encoder.header;
  // The encoder writes each piece over the last.
  for await (const chunk of chunks) {
    for (const piece of encoder.encode(chunk)) {
      yield piece.slice();
      await giveWay();
    }
  }
}
