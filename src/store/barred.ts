import type { HiddenFrom } from '../core/exclusion.js';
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

/** Cycles keep all rows of a pair as one number, with a bit for each list that they bar. */
export const BIT_OF = { reference: 1, matched: 2, both: 3 } as const;
export const HIDDEN_FROM_OF_BITS: Record<number, HiddenFrom> = { 1: 'reference', 2: 'matched', 3: 'both' };

/** That number, as an aggregate over rows of `exclusions`. */
export const BARRED_BITS = sql`coalesce(bit_or(
  case hidden_from ${raw(
    Object.entries(BIT_OF)
      .map(([name, bits]) => `when '${name}' then ${bits}`)
      .join(' '),
  )} end
) filter (where ${IS_IN_FORCE}), 0)`;

/** Selects each `owner_id` with a `partner_id` that is barred from its list, once for each exclusion, with its `reason`. */
export function barredPairs(lists: ListsOf): Sql {
  return sql`select owner_id, partner_id, reason from (${excludedPairs(lists)}) excluded where bars_owner`;
}

/**
 * As `barredPairs`, with those too that bar only the partner's list. An exclusion names a left node first, so right
 * lists read it backwards, and those of a symmetric group both ways.
 */
export function excludedPairs({ groupId, side, bipartite }: ListsOf): Sql {
  return sql`
    select reference_id as owner_id, matched_reference_id as partner_id, reason, hidden_from <> 'matched' as bars_owner
    from matchloom.exclusions where group_id = ${groupId} and ${side} = 'left' and ${IS_IN_FORCE}
    union all
    select matched_reference_id, reference_id, reason, hidden_from <> 'reference'
    from matchloom.exclusions where group_id = ${groupId} and (${side} = 'right' or not ${bipartite}) and ${IS_IN_FORCE}`;
}
