import type { Database } from '../../../store/connection/database.js';
import { readLastCycles, readStatuses } from '../../../store/group-status.js';
import type { GroupStatus } from '../../api/records.js';
import { publicCycle } from '../cycles.js';
import { isBipartite } from '../../../model/match-type.js';

/** Of the groups of a domain, or of the one that is named. */
export function statusesOf(database: Database, domain: string, name?: string): Promise<GroupStatus[]> {
  return database.transaction(async (session) => {
    const rows = await readStatuses(session, domain, name);
    const cycles = await readLastCycles(
      session,
      rows.map(({ id }) => id),
    );
    const lastCycles = new Map(cycles.map((cycle) => [cycle.groupId, cycle]));
    return rows.map((row) => {
      const [bipartite, lastCycle] = [isBipartite(row), lastCycles.get(row.id)];
      return {
        id: row.id,
        domain: row.domain,
        name: row.name,
        model: row.model,
        preset: row.preset,
        matchType: bipartite === undefined ? null : bipartite ? 'bipartite' : 'symmetric',
        nodes: { left: row.leftNodes, right: row.rightNodes },
        exclusions: row.exclusions,
        pendingChanges: row.pendingChanges,
        pendingSince: row.pendingSince,
        dueAt: row.dueAt,
        fresh:
          row.pendingChanges === 0 &&
          !row.isPastDue &&
          ((row.modelIsFitted && !row.isUpgradeOwed) || row.leftNodes + row.rightNodes === 0),
        publishedAt: row.publishedAt,
        search: row.search,
        recall: row.recall,
        lastCycle: lastCycle ? publicCycle(lastCycle, row) : null,
      };
    });
  }, 'repeatable read, read only');
}
