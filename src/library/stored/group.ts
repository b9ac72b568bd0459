import { dropGroup, noSuchGroup } from '../../store/groups.js';
import type { Group, ImportOptions } from '../api/group.js';
import { givenModel } from '../given-model.js';
import { plainLists } from '../plain-lists.js';
import type { Target } from './context.js';
import { cycleCalls } from './cycles.js';
import { exclusionCalls } from './write/exclusions.js';
import { explainCalls } from './explain/explain.js';
import { feedCalls } from './feed.js';
import { forgetGroup } from './forget-group.js';
import { nodeCalls } from './nodes.js';
import { exclusionPage } from './read/exclusion-page.js';
import { listCalls } from './read/one-list.js';
import { statusesOf } from './read/status.js';
import { rollback } from './write/rollback.js';
import { groupViews } from './views.js';

export function storedGroup(target: Target): Group {
  const { database, name } = target;
  const openLists: Group['openLists'] = async (options = {}) =>
    (await import('./read/open-lists.js')).openLists(target, options);
  const assignments = (): Promise<typeof import('./assignment/calls.js')> => import('./assignment/calls.js');
  const setModelIf: Group['setModelIf'] = async (given, check) =>
    (await import('./write/set-model.js')).setModel(target, await givenModel({ model: given }), check);
  const follows = (): Promise<typeof import('./follow/calls.js')> => import('./follow/calls.js');
  const own = {
    domain: name.domain,
    name: name.name,
    exclusions: (filter = {}) => exclusionPage(target, filter),
    // Loaded late: start-up is much of a small cycle's time.
    import: (async (options: ImportOptions) =>
      (await import('./write/import-tables.js')).importTables(target, options)) as Group['import'],
    describeModel: async (options = {}) => (await import('./read/describe-model.js')).describeModel(target, options),
    describeColumns: async (options = {}) =>
      (await import('./read/describe-columns.js')).describeColumns(target, options),
    setModelIf,
    openLists,
    views: groupViews(target),
    summary: async (options = {}) => (await import('./read/open-lists.js')).summarise(target, options),
    verify: async (options = {}) => (await import('./read/verify.js')).verify(target, options),
    assign: async (options = {}) => (await assignments()).assignGroup(target, options),
    assignAndOpen: async (options) => (await assignments()).assignAndOpen(target, options),
    assignment: async (options = {}) => (await assignments()).readAssignment(target, options),
    follow: async (relation, options) => (await follows()).follow(target, relation, options),
    followSql: async (relation, options) => (await follows()).followSql(target, relation, options),
    unfollow: async (options = {}) => (await follows()).unfollow(target, options),
    drop: async () => forgetGroup(target, await dropGroup(database, name)),
    rollbackIf: (check) => rollback(target, check),

    async *export(options = {}) {
      yield* plainLists(await openLists(options), options.with);
    },

    async *dump() {
      yield* (await import('./dump/dump.js')).dumpGroups(target, name);
    },

    async *exportFile(options = {}) {
      const { listFile } = await import('../results/list-file.js');
      yield* listFile(await openLists(options), options);
    },

    async *exportAssignment(options = {}) {
      yield* (await assignments()).assignmentFile(target, options);
    },

    async setModel(given) {
      const { created, modelChanged } = await setModelIf(given, () => {});
      return { created, modelChanged };
    },

    async tryModel(given, options = {}) {
      const model = await givenModel({ model: given });
      return (await import('./trial/model-trial.js')).runTrial(target, model, options);
    },

    async rollback() {
      const { model, hasFit } = await rollback(target, () => {});
      return { model, hasFit };
    },

    async create(given) {
      const model = given === undefined ? undefined : await givenModel({ model: given });
      return (await import('./write/create-group.js')).createGroup(target, model);
    },

    async status() {
      const [status] = await statusesOf(target, name.domain, name.name);
      if (!status) throw noSuchGroup(name);
      return status;
    },
  } satisfies Partial<Group>;
  // Each request makes a handle, and spreading these into one literal takes many times as long.
  const writing = Object.assign(own, nodeCalls(target), exclusionCalls(target), cycleCalls(target));
  return Object.assign(writing, listCalls(target), explainCalls(target), feedCalls(target));
}
