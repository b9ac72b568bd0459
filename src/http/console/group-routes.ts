import { InputError } from '../../core/errors.js';
import type { Group } from '../../library/api/group.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { groupPath, sideQuery } from '../schemas/requests.js';
import { SummaryCache } from './summary-cache.js';
import { GROUP_URL } from './urls.js';

const schema = { params: groupPath, querystring: sideQuery };

/** A whole group: its model in full, and the figures for its charts. */
export function groupViewRoutes(app: App, { loom }: ServerParts): void {
  const summaries = new SummaryCache();

  app.get(`${GROUP_URL}/model`, { schema: { params: groupPath } }, (_, reply) =>
    modelToEdit(groupOf(loom, reply), untilClientLeaves(reply)),
  );

  app.get(`${GROUP_URL}/summary`, { schema }, ({ query }, reply) =>
    summaries.of(groupOf(loom, reply), query.side, untilClientLeaves(reply)),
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
