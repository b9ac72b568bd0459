import * as z from 'zod';
import { InputError, NotFoundError } from '../../core/errors.js';
import type { Group } from '../../library/api/group.js';
import type { Match } from '../../library/api/lists.js';
import type { StoredNode } from '../../library/api/records.js';
import type { Note } from '../../core/notes.js';
import type { Side } from '../../core/node-table.js';
import { type App, groupOf, type ServerParts, untilClientLeaves } from '../app.js';
import { groupPath, listQuery, model, pageQuery, sideQuery } from '../schemas/requests.js';
import { namedNode, peopleOf, valuesOf } from './node-words.js';
import { GROUP_URL } from './urls.js';
import type { Match as Bar, NodeView, Pair, Person, Preview } from './views.js';

// Ids come in the query, since a browser would resolve the id `..` out of a path.
const nodeQuery = sideQuery.extend({ id: z.string() });

const find = { params: groupPath, querystring: sideQuery.extend({ ...pageQuery.shape, find: z.string().optional() }) };
const node = { params: groupPath, querystring: nodeQuery.extend({ limit: listQuery.shape.limit }) };
const pair = { params: groupPath, querystring: nodeQuery.extend({ other: z.string() }) };
const emptiness = { params: groupPath, querystring: nodeQuery };
const people = { params: groupPath, querystring: sideQuery, body: z.object({ ids: z.array(z.string()).max(1000) }) };
const preview = { ...emptiness, body: z.object({ model }) };

/** One node at a time: finding it, its list, a pair, and its list under a model that is not saved. */
export function nodeViewRoutes(app: App, { loom }: ServerParts): void {
  app.get(`${GROUP_URL}/nodes`, { schema: find, config: { access: 'read' } }, async ({ query }, reply) => {
    const group = groupOf(loom, reply);
    const { items, next } = await group.nodes(query);
    // The node whose id was typed comes first, however many others hold that text.
    const exact = query.find ? await group.getNode(query.find, query).catch(ignoring(InputError)) : undefined;
    const others = items.filter(({ referenceId }) => referenceId !== exact?.referenceId);
    const found = exact && !query.cursor ? [exact, ...others] : others;
    const names = await group.names(
      found.map(({ referenceId }) => referenceId),
      query,
    );
    return { items: found.map((one) => namedNode(one, names.get(one.referenceId), query.find)), next };
  });

  app.post(
    `${GROUP_URL}/people`,
    { schema: people, config: { access: 'read', kind: 'read' } },
    ({ query, body }, reply) => peopleOf(groupOf(loom, reply), query.side, body.ids),
  );

  app.delete(
    `${GROUP_URL}/node`,
    { schema: emptiness, config: { access: 'write' } },
    ({ query: { id, side } }, reply) => groupOf(loom, reply).removeNodes([id], { side }),
  );

  app.get(
    `${GROUP_URL}/node`,
    { schema: node, config: { access: 'read' } },
    async ({ query: { id, side, limit } }, reply): Promise<NodeView> => {
      const group = groupOf(loom, reply);
      const stored = await group.getNode(id, { side });
      const { matches, pending } = await group.matches(id, { side, limit, explain: true });
      const length = matches.length === limit ? (await group.matches(id, { side })).matches.length : matches.length;
      const partnerSide = await group.partnerSide(side);
      const names = await group.names(
        matches.map(({ referenceId }) => referenceId),
        { side: partnerSide },
      );
      const bars: NodeView['matches'] = [];
      for (const match of matches) {
        const partner = await nodeIfThere(group, partnerSide, match.referenceId);
        if (partner) bars.push({ ...barOf(match), ...namedNode(partner, names.get(match.referenceId)) });
      }
      return {
        ...namedNode(stored, (await group.names([id], { side })).get(stored.referenceId)),
        values: valuesOf(stored),
        matches: bars,
        length,
        pending,
        hasChanged: pending && (await group.views.changedAmong(side, [id])).length > 0,
        excluded: await group.excludedWith(id, { side }),
      };
    },
  );

  app.get(
    `${GROUP_URL}/pair`,
    { schema: pair, config: { access: 'read' } },
    async ({ query: { id, other, side } }, reply): Promise<Pair> => {
      const group = groupOf(loom, reply);
      const explanation = await group.views.explain(id, other, { side, signal: untilClientLeaves(reply) });
      const partnerSide = await group.partnerSide(side);
      const [[owner], [partner]] = [await peopleOf(group, side, [id]), await peopleOf(group, partnerSide, [other])];
      // A listed pair is explained by its published values, and any other by today's.
      const hasChanged = async (of: Side, person: Person): Promise<Person[]> =>
        explanation.verdict === 'listed' && (await group.views.changedAmong(of, [person.id])).length > 0
          ? [person]
          : [];
      const list = explanation.verdict === 'rank' ? await group.matches(id, { side }) : undefined;
      return {
        ...explanation,
        owner,
        partner,
        changed: [...(await hasChanged(side, owner)), ...(await hasChanged(partnerSide, partner))],
        lastScore: list && !list.pending ? list.matches[explanation.topK - 1]?.score : undefined,
        values: valuesOf(await group.getNode(id, { side })),
        partnerValues: valuesOf(await group.getNode(other, { side: partnerSide })),
      };
    },
  );

  app.get(
    `${GROUP_URL}/emptiness`,
    { schema: emptiness, config: { access: 'read' } },
    ({ query: { id, side } }, reply) =>
      groupOf(loom, reply).views.explainEmpty(id, { side, signal: untilClientLeaves(reply) }),
  );

  app.post(
    `${GROUP_URL}/preview`,
    { schema: preview, config: { access: 'admin', kind: 'read' } },
    async ({ query: { id, side }, body }, reply): Promise<Preview> => {
      const group = groupOf(loom, reply);
      const notes: Note[] = [];
      const call = { signal: untilClientLeaves(reply), onNote: (note: Note) => void notes.push(note) };
      const published = (await group.matches(id, { side })).matches.map(({ referenceId }) => referenceId);
      const matches = await group.preview(id, body.model, { side, explain: true, ...call });
      return { published, matches: matches.map(barOf), notes };
    },
  );
}

function barOf({ referenceId, rank, score, fields = [] }: Match): Bar {
  return { id: referenceId, rank, score, shares: fields.map(({ label, share }) => ({ label, share })) };
}

/** A partner may have been deleted a moment ago. */
function nodeIfThere(group: Group, side: Side, id: string): Promise<StoredNode | undefined> {
  return group.getNode(id, { side }).catch(ignoring(NotFoundError));
}

function ignoring(Expected: typeof InputError): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof Expected) return undefined;
    throw error;
  };
}
