import { CopyReader } from '../connection/binary-copy.js';
import type { Session } from '../connection/database.js';
import { valueAt, type Moment } from './fetch-taken.js';
import type { GroupState } from './group-state.js';

/** Nodes in the order of their keys. Each part is one value, since a row a node costs more to unpack than to parse. */
export interface NodePage {
  /** Those of right nodes are complemented. */
  keys: Int32Array;
  ids: string[];
  /** JSON text, a line a node. */
  metadata: string;
}

/** Where the next page starts, and how many keys it spans. */
export interface KeyRange {
  from: number;
  span: number;
}

/** A page ends with the node that takes it past this size. */
const PAGE_BYTES = 2 * 2 ** 20;

export const FIRST_RANGE: KeyRange = { from: 0, span: 1000 };

/**
 * Pages go by a range of keys, not by LIMIT, which stale statistics would turn into a sort of the whole group for each.
 * The range adapts to the nodes' size, and to the gaps that deleted nodes have left.
 */
export async function fetchNodes(
  session: Session,
  state: GroupState,
  moment: Moment,
  { from, span }: KeyRange,
  mostNodes: number,
): Promise<{ page: NodePage; next: KeyRange }> {
  const to = Math.min(from + span, state.nextKey);
  const metadata = valueAt(state, moment, 'metadata');
  const reader = new CopyReader(
    await session.copyOut(`
      select coalesce(string_agg(int4send(case side when 'left' then key else ~key end), ''), ''),
             coalesce(string_agg(textsend(reference_id), decode('00', 'hex')), ''), coalesce(string_agg(json, chr(10)), '')
      from (
        select (slot - first_slot)::integer as key, side, reference_id, ${metadata} as json,
               sum(octet_length(${metadata})) over so_far as bytes, row_number() over so_far as place
        from matchloom.taken_nodes
        where slot >= ${state.firstSlot + from} and slot < ${state.firstSlot + to} and ${metadata} is not null
        window so_far as (order by slot rows unbounded preceding)
      ) nodes where bytes - octet_length(json) < ${PAGE_BYTES} and place <= ${mostNodes}`),
  );
  reader.nextRow();
  const [keyBytes, ids, lines] = [reader.bytes(), reader.text(), reader.bytes()];
  const keys = new Int32Array(keyBytes.length / 4).map((_, at) => keyBytes.readInt32BE(4 * at));
  const page = { keys, ids: ids.split('\0'), metadata: lines.toString() };

  const room = Math.min(PAGE_BYTES / lines.length, mostNodes / keys.length);
  if (room > 1) return { page, next: { from: to, span: Math.ceil(span * Math.min(8, 0.95 * room)) } };
  const last = keys[keys.length - 1];
  return { page, next: { from: (last < 0 ? ~last : last) + 1, span: keys.length } };
}
