import { dropGroup, ensureGroup, noSuchGroup, saveSetup } from '../../store/groups.js';
import type { Group } from '../api/group.js';
import { givenModel } from '../given-model.js';
import { plainLists } from '../plain-lists.js';
import type { Target } from './context.js';
import { cycleCalls } from './cycles.js';
import { describeModel } from './describe-model.js';
import { exclusionCalls } from './exclusions.js';
import { explainCalls } from './explain.js';
import { importTables } from './import-tables.js';
import { nodeCalls } from './nodes.js';
import { listCalls } from './one-list.js';
import { openLists, summarise } from './open-lists.js';
import { putNodes } from './put-nodes.js';
import { statusesOf } from './status.js';
import { verify } from './verify.js';

export function storedGroup(target: Target): Group {
  const { database, name } = target;
  return {
    ...name,
    ...nodeCalls(target),
    ...exclusionCalls(target),
    ...cycleCalls(target),
    ...listCalls(target),
    ...explainCalls(target),
    import: (options) => importTables(target, options),
    putNodes: (nodes, options = {}) => putNodes(target, nodes, options),
    describeModel: (options = {}) => describeModel(target, options),
    openLists: (options = {}) => openLists(target, options),
    summary: (options = {}) => summarise(target, options),
    verify: (options = {}) => verify(target, options),
    drop: () => dropGroup(database, name),

    async *export(options = {}) {
      yield* plainLists(await openLists(target, options));
    },

    async setModel(given) {
      const model = await givenModel({ model: given });
      return database.transaction(async (session) => {
        const { group, created } = await ensureGroup(session, name);
        return { created, modelChanged: (await saveSetup(session, group, { model })) && !created };
      });
    },

    async status() {
      const [status] = await statusesOf(database, name.domain, name.name);
      if (!status) throw noSuchGroup(name);
      return status;
    },
  };
}
