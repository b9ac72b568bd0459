import { InputError } from '../../core/errors.js';
import { eraseNodes } from '../../store/erasures.js';
import { stillFollowed } from '../../store/follow/follows.js';
import { getGroup } from '../../store/groups.js';
import { getNode, type NodeRow, readNodePage } from '../../store/read-nodes.js';
import { deleteNodes } from '../../store/write-nodes.js';
import { mendText } from '../../core/mend-text.js';
import type { Group } from '../api/group.js';
import type { StoredNode } from '../api/records.js';
import { sideOf } from '../arguments.js';
import { checkedId } from '../checked-id.js';
import type { Target } from './context.js';
import { readMetadata } from '../metadata.js';
import { readPage } from './paging.js';

export function nodeCalls(target: Target): Pick<Group, 'putNode' | 'getNode' | 'nodes' | 'names' | 'removeNodes'> {
  const { database, name } = target;
  return {
    async putNode(givenId, metadata, options = {}) {
      const node = { side: sideOf(options), id: checkedId(givenId), ...readMetadata(metadata) };
      const { row, created } = await (await import('./write/put-node.js')).putNode(target, node);
      return { node: storedNode(row), created };
    },

    async getNode(id, options = {}) {
      return storedNode(await getNode(database, await getGroup(database, name), sideOf(options), checkedId(id)));
    },

    async nodes(filter = {}) {
      const { createdAfter, find } = filter;
      if (createdAfter !== undefined && !(createdAfter instanceof Date && Number.isFinite(createdAfter.getTime()))) {
        throw new InputError({
          code: 'bad-argument',
          problem: 'createdAfter is not a time.',
          fix: 'Give a valid Date.',
        });
      }
      const query = { side: sideOf(filter), createdAfter, find: find ? mendText(find) : undefined };
      const group = await getGroup(database, name);
      return readPage<StoredNode>(
        filter,
        (node) => node.referenceId,
        async (range) => (await readNodePage(database, group.id, { ...query, ...range })).map(storedNode),
        (node) => Buffer.byteLength(node.metadataJson),
      );
    },

    names: async (ids, options = {}) =>
      (await import('./read/node-names.js')).namesOf(target, sideOf(options), ids.map(checkedId)),

    async removeNodes(given, options = {}) {
      const side = sideOf(options);
      // Text is iterable too, and its letters could be ids.
      const ids = [...new Set(Array.from(typeof given === 'string' ? [given] : given, checkedId))];
      const { id: groupId } = await getGroup(database, name);
      const remove = options.erase ? eraseNodes : deleteNodes;
      const removed = new Set(await database.transaction((session) => remove(session, groupId, side, ids)));
      const followed = options.erase && options.onNote ? await stillFollowed(database, groupId, side, ids) : [];
      if (followed.length > 0) {
        options.onNote?.({
          level: 'warning',
          code: 'still-followed',
          message: `A followed relation still has ${followed.map((id) => JSON.stringify(id)).join(', ')}, which would come back.`,
          fix: 'Delete those rows, and erase again.',
        });
      }
      return { removed: removed.size, missing: ids.filter((id) => !removed.has(id)) };
    },
  };
}

function storedNode(row: NodeRow): StoredNode {
  return { ...row, metadata: JSON.parse(row.metadataJson) as StoredNode['metadata'] };
}
