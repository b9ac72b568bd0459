// Finds stored nodes by the e-mail address in one of their columns.
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { type Sql, sql } from './sql.js';

export interface AddressColumn {
  groupId: string;
  side: Side;
  column: string;
}

function addressesIn({ groupId, side, column }: AddressColumn): Sql {
  return sql`select reference_id as id, metadata, nullif(lower(btrim(metadata ->> ${column}::text)), '') as address
    from matchloom.placed_nodes where group_id = ${groupId} and side = ${side}`;
}

/** Each with its values in the columns `names`. */
export function nodesAtAddresses(
  session: Session,
  where: AddressColumn,
  addresses: string[],
  names: string[],
): Promise<{ id: string; address: string; names: (string | null)[] }[]> {
  return sql<{ id: string; address: string; names: (string | null)[] }>`
    select id, address, to_json(array(select metadata ->> name from unnest(${names}::text[]) name)) as names
    from (${addressesIn(where)}) nodes where address = any (${addresses}::text[]) order by id`.rows(session);
}

export async function countAddresses(
  session: Session,
  where: AddressColumn,
): Promise<{ filled: number; distinct: number }> {
  const [counts] = await sql<{ filled: number; distinct: number }>`
    select count(address) as filled, count(distinct address) as "distinct" from (${addressesIn(where)}) nodes`.rows(
    session,
  );
  return counts;
}
