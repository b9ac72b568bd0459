// Selects that compare a group's live rows with what its cycles have taken. The group's id is $1. Those for logged keys
// read the keys from `logged`, which has the columns of `changes`.

const NODE_DIFFERS = 'metadata is distinct from taken_metadata';

export const DIFFERING_NODES = {
  logged: `
    select * from (
      select k.side, k.reference_id, t.slot, t.metadata as taken_metadata,
             (select metadata::text from matchloom.placed_nodes n
              where (n.group_id, n.side, n.reference_id) = ($1, k.side, k.reference_id)) as metadata
      from (select distinct side, reference_id from logged where side is not null) k
      left join lateral (
        select slot, metadata from matchloom.taken_nodes t
        where (t.group_id, t.side, t.reference_id) = ($1, k.side, k.reference_id) offset 0
      ) t on true
      offset 0
    ) compared where ${NODE_DIFFERS}`,
  all: `
    select * from (
      select side, reference_id, t.slot, t.metadata as taken_metadata, n.metadata::text as metadata
      from (select * from matchloom.placed_nodes where group_id = $1) n
      full join (select * from matchloom.taken_nodes where group_id = $1) t using (side, reference_id)
      offset 0
    ) compared where ${NODE_DIFFERS}`,
};

const IS_PAIR = '(x.group_id, x.reference_id, x.matched_reference_id) = ($1, k.reference_id, k.matched_reference_id)';

export const DIFFERING_EXCLUSIONS = {
  logged: `
    select * from (
      select k.*, (select true from matchloom.exclusions x where ${IS_PAIR}) is not null as barred
      from (select distinct reference_id, matched_reference_id from logged where matched_reference_id is not null) k
    ) k where barred <> coalesce((select barred from matchloom.taken_exclusions x where ${IS_PAIR}), false)`,
  all: `
    select reference_id, matched_reference_id, x.group_id is not null as barred
    from (select * from matchloom.exclusions where group_id = $1) x
    full join (select * from matchloom.taken_exclusions where group_id = $1 and barred) t
      using (reference_id, matched_reference_id)
    where x.group_id is null or t.group_id is null`,
};
