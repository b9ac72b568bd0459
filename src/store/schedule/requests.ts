import type { Database } from '../connection/database.js';
import type { CycleRecord } from '../cycle-record.js';
import { findCycle } from '../group-status.js';
import { getGroup, type GroupName } from '../groups.js';

/** Records that a cycle is asked for. If one is waiting already, the two become one, which does the more of both. */
export function recordRequest(
  database: Database,
  name: GroupName,
  owed: 'full' | 'refit' | null,
): Promise<{ record: CycleRecord; domainId: string }> {
  return database.transaction(async (session) => {
    const { id } = await getGroup(session, name, 'key share');
    const { rows } = await session.query<{ cycleId: string; domainId: string }>(
      `with request as (
         insert into matchloom.requests as r (cycle_id, group_id, owed) values (gen_random_uuid(), $1, $2)
         on conflict (group_id) where waiting do update set owed = greatest(r.owed, $2) -- a refit is also full
         returning cycle_id
       ), cycle as (
         insert into matchloom.cycles (id, group_id) select cycle_id, $1 from request on conflict do nothing
       ), schedule as (
         insert into matchloom.schedules (group_id) select $1
         where not exists (select from matchloom.schedules where group_id = $1) on conflict do nothing
       )
       select cycle_id as "cycleId", (select domain_id from matchloom.groups where id = $1) as "domainId" from request`,
      [id, owed],
    );
    const [{ cycleId, domainId }] = rows;
    return { record: (await findCycle(session, id, cycleId))!, domainId };
  });
}
