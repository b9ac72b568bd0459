/**
 * Private. A function keeps its plan, behind any connection pooler too, and planning this costs more than running it.
 * The plan may be made while the tables are small, so it is kept from scanning them.
 */
export const READ_LIST = `
create function matchloom.read_list(of_domain text, of_group text, of_side text, of_id text)
returns table (ids json, scores json, pending boolean)
language plpgsql stable set plan_cache_mode = force_generic_plan set enable_seqscan = off as $$
declare
  state record;
begin
  select g.id, s.published_revision, s.fitted_model_version is distinct from g.model_version as has_new_model into state
  from matchloom.groups g join matchloom.group_states s on s.group_id = g.id
  where g.domain_id = (select id from matchloom.domains where name = of_domain) and g.name = of_group;

  return query
  select coalesce(list.ids, '[]'), coalesce(list.scores, '[]'), state.has_new_model or n.metadata::text is distinct from (
    select case when t.revision > state.published_revision then t.published_metadata else t.metadata end
    from matchloom.taken_nodes t where (t.group_id, t.side, t.reference_id) = (state.id, of_side, of_id))
  from matchloom.nodes n, (
    select json_agg(matched_reference_id) as ids, json_agg(compatibility_score) as scores
    from (select matched_reference_id, compatibility_score from matchloom.potential_matches
          where (group_id, side, reference_id) = (state.id, of_side, of_id) order by rank) ranked
  ) list
  where (n.group_id, n.side, n.reference_id) = (state.id, of_side, of_id);
end $$;
`;
