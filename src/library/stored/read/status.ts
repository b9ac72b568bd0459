import type { Model } from '../../../model/model.js';
import { readFollows } from '../../../store/follow/follows.js';
import { readLastCycles, readStatuses } from '../../../store/group-status.js';
import type { Follow } from '../../api/follows.js';
import type { GroupStatus } from '../../api/records.js';
import type { Context } from '../context.js';
import { publicCycle } from '../cycles.js';
import { isBipartite } from '../../../model/match-type.js';
import { fitOfModel } from './model-fit.js';

/** Of the groups of a domain, or of the one that is named. */
export function statusesOf(
  { database, fits }: Pick<Context, 'database' | 'fits'>,
  domain: string,
  name?: string,
): Promise<GroupStatus[]> {
  return database.transaction(async (session) => {
    const rows = await readStatuses(session, domain, name);
    const cycles = await readLastCycles(
      session,
      rows.map(({ id }) => id),
    );
    const lastCycles = new Map(cycles.map((cycle) => [cycle.groupId, cycle]));
    const fittedModels = new Map<string, Model>();
    for (const row of rows) {
      const fit = await fitOfModel(session, row, fits);
      if (!fit) continue;
      const { editableModel } = await import('../../../model/fit.js');
      fittedModels.set(row.id, editableModel({ ...row.model, fields: fit.fields }, fit.fitted));
    }
    const follows = new Map<string, Follow[]>(rows.map(({ id }) => [id, []]));
    for (const row of rows.filter(({ isFollowing }) => isFollowing)) {
      const { describeFollow } = await import('../follow/describe.js');
      for (const follow of await readFollows(session, row.id))
        follows.get(row.id)!.push(await describeFollow(session, row, follow));
    }
    return rows.map((row) => {
      const [bipartite, lastCycle] = [isBipartite(row), lastCycles.get(row.id)];
      return {
        id: row.id,
        domain: row.domain,
        name: row.name,
        model: row.model,
        fittedModel: fittedModels.get(row.id) ?? null,
        previousModel: row.previousModel,
        preset: row.preset,
        matchType: bipartite === undefined ? null : bipartite ? 'bipartite' : 'symmetric',
        nodes: { left: row.leftNodes, right: row.rightNodes },
        exclusions: row.exclusions,
        pendingChanges: row.pendingChanges,
        pendingErasures: row.pendingErasures,
        pendingSince: row.pendingSince,
        dueAt: row.dueAt,
        fresh:
          row.pendingChanges + row.pendingErasures === 0 &&
          !row.isPastDue &&
          ((row.modelIsFitted && !row.isUpgradeOwed) || row.leftNodes + row.rightNodes === 0),
        publishedAt: row.publishedAt,
        search: row.search,
        recall: row.recall,
        follows: follows.get(row.id)!,
        lastCycle: lastCycle ? publicCycle(lastCycle, row) : null,
      };
    });
  }, 'repeatable read, read only');
}
