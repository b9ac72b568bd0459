import { LIMITS } from '../../core/limits.js';
import { CopyReader } from '../connection/binary-copy.js';
import type { Session } from '../connection/database.js';
import { type AllowanceColumn, withAllowance } from './allowances.js';
import { valueAt, type Moment } from './fetch-taken.js';
import type { GroupState } from './group-state.js';

/** Some nodes. Each part is one value, since a row a node costs more to unpack than to parse. */
export interface NodePage {
  /** Those of right nodes are complemented. */
  keys: Int32Array;
  ids: string[];
  /** JSON text, a line a node. An empty line is a node that is gone. */
  metadata: string;
}

/** Which values nodes are fetched with. */
export interface NodeVersion {
  readonly moment: Moment;
  readonly allowances?: AllowanceColumn;
}

/** Which of a group's taken nodes a page is cut from. */
export type NodeFilter =
  | { from: number; to: number }
  | { from: number; changedSince: number }
  | { from: number; among: Int32Array };

/** Nodes in the order of their keys. `fill` is how near the page came to its limits: from 1 on, it may have been cut short. */
export async function fetchNodes(
  session: Session,
  state: GroupState,
  { moment, allowances }: NodeVersion,
  filter: NodeFilter,
  mostNodes: number,
): Promise<{ page: NodePage; fill: number }> {
  const metadata = valueAt(state, moment, 'metadata');
  const json = allowances ? withAllowance(metadata, allowances) : metadata;
  const size = `coalesce(octet_length(${metadata}), 0)`;
  const reader = new CopyReader(
    await session.copyOut(`
      select coalesce(string_agg(int4send(case side when 'left' then key else ~key end), ''), ''),
             coalesce(string_agg(textsend(reference_id), decode('00', 'hex')), ''),
             coalesce(string_agg(coalesce(json, ''), chr(10)), '')
      from (
        select (slot - first_slot)::integer as key, side, reference_id, ${json} as json,
               sum(${size}) over so_far - ${size} as bytes_before, row_number() over so_far as place
        from matchloom.taken_nodes where ${conditionOf(filter, state, metadata)}
        window so_far as (order by slot rows unbounded preceding)
      ) nodes where bytes_before < ${LIMITS.pageBytes} and place <= ${mostNodes}`),
  );
  reader.nextRow();
  const [keyBytes, ids, lines] = [reader.bytes(), reader.text(), reader.bytes()];
  const keys = new Int32Array(keyBytes.length / 4).map((_, at) => keyBytes.readInt32BE(4 * at));
  const fill = Math.max(lines.length / LIMITS.pageBytes, keys.length / mostNodes);
  return { page: { keys, ids: ids.split('\0'), metadata: lines.toString() }, fill };
}

/** `slot + 0` keeps the planner from a range of the primary key, which would read the whole group. */
function conditionOf(filter: NodeFilter, { firstSlot }: GroupState, metadata: string): string {
  const from = firstSlot + filter.from;
  if ('to' in filter) return `slot >= ${from} and slot < ${firstSlot + filter.to} and ${metadata} is not null`;
  if ('changedSince' in filter)
    return `first_slot = ${firstSlot} and revision > ${filter.changedSince} and slot + 0 >= ${from}`;
  return `slot = any ('{${Array.from(filter.among, (key) => firstSlot + key).join()}}') and slot + 0 >= ${from}`;
}

export function keyOf(signedKey: number): number {
  return signedKey < 0 ? ~signedKey : signedKey;
}
