import { InputError } from '../../core/errors.js';
import type { Group } from '../../library/api/group.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { modelTag } from '../model-tag.js';
import { groupPath, sideQuery } from '../schemas/requests.js';
import { SummaryCache } from './summary-cache.js';
import { GROUP_URL } from './urls.js';
import type { SavedModel, WatchedStatus } from './views.js';

const schema = { params: groupPath, querystring: sideQuery };

/** A whole group: its model in full, what its columns hold, and the figures for its charts. */
export function groupViewRoutes(app: App, { loom }: ServerParts): void {
  const summaries = new SummaryCache();

  app.get(
    `${GROUP_URL}/status`,
    { schema: { params: groupPath }, config: { access: 'read' } },
    async (_, reply): Promise<WatchedStatus> => {
      const group = groupOf(loom, reply);
      return { changeMark: await group.views.changeMark(), ...(await group.status()) };
    },
  );

  app.get(`${GROUP_URL}/model`, { schema: { params: groupPath }, config: { access: 'read' } }, (_, reply) =>
    modelToEdit(groupOf(loom, reply), untilClientLeaves(reply)),
  );

  app.get(`${GROUP_URL}/columns`, { schema: { params: groupPath }, config: { access: 'read' } }, (_, reply) =>
    groupOf(loom, reply).describeColumns({ signal: untilClientLeaves(reply) }),
  );

  app.get(`${GROUP_URL}/summary`, { schema, config: { access: 'read' } }, ({ query }, reply) =>
    summaries.of(groupOf(loom, reply), query.side, untilClientLeaves(reply)),
  );
}

async function modelToEdit(group: Group, signal: AbortSignal): Promise<SavedModel> {
  // Read first, so that the tag is never newer than the model.
  const status = await group.status();
  const [given, tag] = [status.model, modelTag(status)];
  try {
    const { model, columns } = await group.describeModel({ signal });
    // A scale that a written field leaves open stays automatic.
    const fields = model.fields?.map((field, index) =>
      given.fields?.[index] && !('scale' in given.fields[index]) ? { ...field, scale: undefined } : field,
    );
    return { model: { ...model, fields }, tag, columns };
  } catch (error) {
    // A model that cannot be fitted comes as it was given, since editing it is the way out.
    if (!(error instanceof InputError) || !given.fields) throw error;
    const { left, right } = await group.describeColumns({ signal });
    return { model: given, tag, columns: { left: left.map(({ name }) => name), right: right.map(({ name }) => name) } };
  }
}
