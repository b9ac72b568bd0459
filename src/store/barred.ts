import type { Side } from '../core/node-table.js';
import { raw, type Sql, sql } from './sql.js';

/** The lists of one side of a group: as values, or as SQL that gives them. */
export interface ListsOf {
  groupId: string | Sql;
  side: Side | Sql;
  bipartite: boolean | Sql;
}

/** Of a row of `exclusions`. */
export const IS_IN_FORCE = raw('(expires_at is null or expires_at > now())');

/**
 * Selects each `owner_id` with a `partner_id` that is barred from its list, once for each `reason`. An exclusion names
 * a left node first, so right lists read it backwards, and those of a symmetric group both ways.
 */
export function barredPairs({ groupId, side, bipartite }: ListsOf): Sql {
  return sql`
    select reference_id as owner_id, matched_reference_id as partner_id, reason from matchloom.exclusions
    where group_id = ${groupId} and ${side} = 'left' and hidden_from <> 'matched' and ${IS_IN_FORCE}
    union all
    select matched_reference_id, reference_id, reason from matchloom.exclusions
    where group_id = ${groupId} and (${side} = 'right' or not ${bipartite}) and hidden_from <> 'reference' and ${IS_IN_FORCE}`;
}
