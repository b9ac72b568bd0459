import * as z from 'zod';
import type { IdPair } from '../../core/node-table.js';
import type { AssignmentSettings } from '../../library/api/stored-assignment.js';
import { type App, groupOf, type ServerParts } from '../app.js';
import { assignSettings } from '../schemas/assignment.js';
import { groupPath, pageQuery, sideQuery } from '../schemas/requests.js';
import { GROUP_URL } from './urls.js';
import type { AssignmentState } from './views.js';

const URL = `${GROUP_URL}/assignment`;
const MOST_UNMET = 20;
const [READ, WRITE] = [{ access: 'read' }, { access: 'write' }] as const;

const params = groupPath;
const pair = z.tuple([z.string(), z.string()]);
const people = {
  params,
  querystring: sideQuery.extend({
    ...pageQuery.shape,
    find: z.string().optional(),
    only: z.enum(['unplaced', 'kept']).optional(),
  }),
};
const start = { params, body: z.object({ ...assignSettings, pair: pair.optional() }) };
const keep = { params, body: z.object({ pair, isKept: z.boolean() }) };

/** The assignment page. No answer grows with the group, so the kept pairs stay on the server. */
export function assignmentViewRoutes(app: App, { loom, service }: ServerParts): void {
  app.get(URL, { schema: { params }, config: READ }, async (_, reply): Promise<AssignmentState> => {
    const { run, assignedAt, round, settings, summary } = await groupOf(loom, reply).assignment({ limit: 1 });
    if (!assignedAt || !settings || !summary) return { run, current: null };
    const { keep: kept, ...chosen } = settings;
    const { proof, evenShare, fillingRightMax, unmetMinimums } = summary;
    const unmet = { count: unmetMinimums.length, first: unmetMinimums.slice(0, MOST_UNMET) };
    return {
      run,
      current: { assignedAt, round, settings: chosen, kept: kept.length, proof, evenShare, fillingRightMax, unmet },
    };
  });

  app.get(`${URL}/figures`, { schema: { params }, config: READ }, async (_, reply) => {
    return (await groupOf(loom, reply).views.assignmentFigures()) ?? null;
  });

  app.get(`${URL}/people`, { schema: people, config: READ }, ({ query }, reply) =>
    groupOf(loom, reply).views.assignedNodes(query),
  );

  app.get(`${URL}/columns`, { schema: { params }, config: READ }, async (_, reply) => {
    const { views } = groupOf(loom, reply);
    return { left: await views.capacityColumns('left'), right: await views.capacityColumns('right') };
  });

  app.post(URL, { schema: start, config: WRITE }, async ({ body: { pair: added, ...choices } }, reply) => {
    const group = groupOf(loom, reply);
    const { settings } = await group.assignment({ limit: 1 });
    const isSymmetric = (await group.partnerSide('left')) === 'left';
    const kept = settings && added ? keptWith(added, settings, isSymmetric) : settings?.keep;
    await service.requestAssignment(group.domain, group.name, { ...choices, keep: kept });
    return reply.code(202).send();
  });

  app.put(`${URL}/kept`, { schema: keep, config: WRITE }, async ({ body }, reply) => {
    await groupOf(loom, reply).views.setKept(body.pair, body.isKept);
    return reply.code(204).send();
  });
}

/** A pair that is made by hand replaces the kept pairs of those of its nodes that have only one place. */
function keptWith(added: IdPair, { keep: kept, leftMax = 1 }: AssignmentSettings, isSymmetric: boolean): IdPair[] {
  const isReplaced = (other: IdPair): boolean =>
    isSymmetric ? other.some((id) => added.includes(id)) : leftMax === 1 && other[0] === added[0];
  return [...kept.filter((other) => !isReplaced(other)), added];
}
