// Stored lists name partners by key, and looking up each id would be most of the cost of a read. A key keeps its id for
// as long as the database's history goes on, so a process remembers them. After a failover or a restore, the same key
// may name another node; so they are kept with a revision, and used only while the database descends from that.
import { LRUCache } from 'lru-cache';
import { LIMITS } from '../core/limits.js';
import type { Session } from './connection/database.js';
import { prepared } from './connection/prepared.js';
import type { GroupName } from './groups.js';

export interface PublishedRevision {
  groupId: string;
  firstSlot: number;
  number: number;
  token: string;
}

/** Ids that hold at a revision, and so at all that descend from it. */
export interface KnownIds {
  readonly revision: PublishedRevision;
  readonly ids: { readonly byKey: Map<number, string>; bytes: number };
}

/** What V8 spends on a string and its entry in a Map, beyond its characters. */
const BYTES_AN_ID = 64;

/** The subqueries hide the parameters, for whose values Postgres would otherwise plan anew. */
const READ_IDS = prepared(`
  select to_json(array(
    select (select reference_id from matchloom.taken_nodes where slot = $1::bigint + key) from unnest((select $2::integer[])) key
  )) as ids
  from matchloom.revisions where (group_id, revision, token) = ((select $3::uuid), (select $4::integer), (select $5::uuid))`);

export class PartnerIds {
  private readonly groups = new LRUCache<string, KnownIds>({
    maxSize: LIMITS.partnerIdBytes,
    sizeCalculation: ({ ids }) => ids.bytes,
  });

  of(group: GroupName): KnownIds | undefined {
    return this.groups.get(nameOf(group));
  }

  /** A read that set out with `known` has met another revision. Gives what holds at that one. */
  moveTo(
    group: GroupName,
    known: KnownIds | undefined,
    revision: PublishedRevision & { followsKnown: boolean | null },
  ): KnownIds {
    const kept = this.of(group);
    if (kept?.revision.token === revision.token) return kept;
    // Where another read has moved on meanwhile, nothing says which of the two revisions came first.
    const isFirst = kept === known;
    const ids =
      isFirst && known && revision.followsKnown
        ? known.ids
        : { byKey: new Map<number, string>(), bytes: 16 * BYTES_AN_ID };
    const moved = { revision, ids };
    if (isFirst) this.groups.set(nameOf(group), moved);
    return moved;
  }

  /** Undefined if the database has lost the revision, or one of the nodes, since the keys were read. */
  async idsOf(session: Session, group: GroupName, known: KnownIds, keys: number[]): Promise<string[] | undefined> {
    const { byKey } = known.ids;
    const ids = keys.map((key) => byKey.get(key));
    const lacking = keys.filter((_, at) => ids[at] === undefined);
    if (lacking.length === 0) return ids as string[];

    const { groupId, firstSlot, number, token } = known.revision;
    const { rows } = await session.query<{ ids: (string | null)[] }>(READ_IDS, [
      firstSlot,
      lacking,
      groupId,
      number,
      token,
    ]);
    if (rows.length === 0 || rows[0].ids.includes(null)) return undefined;
    for (const [at, id] of (rows[0].ids as string[]).entries()) {
      if (!byKey.has(lacking[at])) known.ids.bytes += BYTES_AN_ID + 2 * id.length;
      byKey.set(lacking[at], id);
    }
    this.weighAgain(group);
    return keys.map((key) => byKey.get(key)!);
  }

  /** The cache weighs an entry only as it comes in. One that has outgrown it is dropped. */
  private weighAgain(group: GroupName): void {
    const kept = this.of(group);
    if (kept && this.groups.delete(nameOf(group))) this.groups.set(nameOf(group), kept);
  }
}

function nameOf({ domain, name }: GroupName): string {
  return `${domain}\0${name}`;
}
