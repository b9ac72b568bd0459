// Balance's allowances are kept in the rows of the taken nodes, and reach a loader as one more key of their metadata.
import { ALLOWANCE_COLUMN, ALLOWANCE_DECIMALS } from '../../model/allowance-column.js';
import type { Session } from '../connection/database.js';

/** Those of the published fit, or of a running cycle's. */
export type AllowanceColumn = 'allowance' | 'draft_allowance';

/** By node key, in whole units. */
export type Allowances = Int32Array;

export const ALLOWANCE_UNIT = 10 ** ALLOWANCE_DECIMALS;
export const NO_ALLOWANCE = -1;

const OPENING = `E'{${JSON.stringify(ALLOWANCE_COLUMN).replaceAll('\\', '\\\\')}: '`;

/** SQL for a node's metadata, as text, with its allowance if it has one. */
export function withAllowance(metadata: string, allowance: string): string {
  const rest = `case ${metadata} when '{}' then '}' else ', ' || substr(${metadata}, 2) end`;
  return `case when ${allowance} is null then ${metadata}
    else ${OPENING} || trim_scale(${allowance}::numeric / ${ALLOWANCE_UNIT}) || ${rest} end`;
}

/** Replaces all of a group's, and writes only the rows that differ. Publishing clears the draft. */
export async function saveAllowances(
  session: Session,
  groupId: string,
  column: AllowanceColumn,
  allowances: Allowances = new Int32Array(),
): Promise<void> {
  const given = `nullif(($2::integer[])[slot - first_slot + 1], ${NO_ALLOWANCE})`;
  const values = column === 'allowance' ? `(${given}, null::integer)` : `(allowance, ${given})`;
  await session.query(
    `update matchloom.taken_nodes set (allowance, draft_allowance) = ${values}
     where group_id = $1 and (allowance, draft_allowance) is distinct from ${values}`,
    [groupId, Array.from(allowances)],
  );
}
