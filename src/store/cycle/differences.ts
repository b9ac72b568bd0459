// Selects that compare a group's live rows with what its cycles have taken. Those for logged keys read the keys from
// `logged`, which has the columns of `changes`.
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
      select reference_id, matched_reference_id, x.group_id is not null as barred
      from (select distinct group_id, reference_id, matched_reference_id from matchloom.exclusions where group_id = ${groupId}) x
      full join (select * from matchloom.taken_exclusions where group_id = ${groupId} and barred) t
        using (reference_id, matched_reference_id)
      where x.group_id is null or t.group_id is null`;
  }
  const isPair = sql`(x.group_id, x.reference_id, x.matched_reference_id) = (${groupId}, k.reference_id, k.matched_reference_id)`;
  return sql`
    select * from (
      select k.*, (select true from matchloom.exclusions x where ${isPair} limit 1) is not null as barred
      from (select distinct reference_id, matched_reference_id from logged where matched_reference_id is not null) k
    ) k where barred <> coalesce((select barred from matchloom.taken_exclusions x where ${isPair}), false)`;
}
