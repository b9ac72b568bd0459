// Selects that compare a group's live rows with what its cycles have taken. Those for logged keys read the keys from
// `logged`, which has the columns of `changes`.
import { BARRED_BITS } from '../barred.js';
import { sql, type Sql } from '../sql.js';

export type Keys = 'logged' | 'all';

export function differingNodes(groupId: string, keys: Keys): Sql {
  const logged = sql`
    select k.side, k.reference_id, t.slot, t.metadata as taken_metadata,
           (select metadata::text from matchloom.placed_nodes n
            where (n.group_id, n.side, n.reference_id) = (${groupId}, k.side, k.reference_id)) as metadata
    from (select distinct side, reference_id from logged where side is not null) k
    left join lateral (
      select slot, metadata from matchloom.taken_nodes t
      where (t.group_id, t.side, t.reference_id) = (${groupId}, k.side, k.reference_id) offset 0
    ) t on true`;
  const all = sql`
    select side, reference_id, t.slot, t.metadata as taken_metadata, n.metadata::text as metadata
    from (select * from matchloom.placed_nodes where group_id = ${groupId}) n
    full join (select * from matchloom.taken_nodes where group_id = ${groupId}) t using (side, reference_id)`;
  return sql`select * from (${keys === 'all' ? all : logged} offset 0) compared
             where metadata is distinct from taken_metadata`;
}

export function differingExclusions(groupId: string, keys: Keys): Sql {
  if (keys === 'all') {
    return sql`
      select reference_id, matched_reference_id, coalesce(x.barred, 0) as barred
      from (select reference_id, matched_reference_id, ${BARRED_BITS} as barred from matchloom.exclusions
            where group_id = ${groupId} group by 1, 2) x
      full join (select * from matchloom.taken_exclusions where group_id = ${groupId}) t
        using (reference_id, matched_reference_id)
      where coalesce(x.barred, 0) <> coalesce(t.barred, 0)`;
  }
  const isPair = sql`(x.group_id, x.reference_id, x.matched_reference_id) = (${groupId}, k.reference_id, k.matched_reference_id)`;
  return sql`
    select * from (
      select k.*, (select ${BARRED_BITS} from matchloom.exclusions x where ${isPair}) as barred
      from (select distinct reference_id, matched_reference_id from logged where matched_reference_id is not null) k offset 0
    ) k where barred <> coalesce((select barred from matchloom.taken_exclusions x where ${isPair}), 0)`;
}
