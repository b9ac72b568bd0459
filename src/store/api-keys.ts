import { createHash, randomBytes } from 'node:crypto';
import { NotFoundError } from '../core/errors.js';
import type { Scope } from '../core/scopes.js';
import type { Session } from './connection/database.js';
import { prepared } from './connection/prepared.js';
import { ensureDomain } from './domains.js';

export interface KeyRow {
  id: string;
  domain: string;
  scope: Scope;
  prefix: string;
  createdAt: Date;
  revokedAt: Date | null;
}

const SECRET = /^mlk_[\da-f]{64}$/;
const PREFIX_LENGTH = 12;
const KEY_COLUMNS = `id, (select name from matchloom.domains d where d.id = domain_id) as domain, scope, prefix,
  created_at as "createdAt", revoked_at as "revokedAt"`;

export async function createKey(session: Session, domain: string, scope: Scope): Promise<KeyRow & { secret: string }> {
  const secret = `mlk_${randomBytes(32).toString('hex')}`;
  const { rows } = await session.query<KeyRow>(
    `insert into matchloom.api_keys (domain_id, prefix, hash, scope) values ($1, $2, $3, $4) returning ${KEY_COLUMNS}`,
    [await ensureDomain(session, domain), secret.slice(0, PREFIX_LENGTH), hashOf(secret), scope],
  );
  return { ...rows[0], secret };
}

export async function listKeys(session: Session, domain?: string): Promise<KeyRow[]> {
  const { rows } = await session.query<KeyRow>(
    `select * from (select ${KEY_COLUMNS} from matchloom.api_keys) k
     where $1::text is null or domain = $1 order by domain, "createdAt", id`,
    [domain ?? null],
  );
  return rows;
}

/** `key` is a key's id, prefix or secret. Only its hash goes to the database, whose log may show parameters. */
export async function revokeKey(session: Session, key: string, domain?: string): Promise<KeyRow> {
  const { rows } = await session.query<KeyRow>(
    `update matchloom.api_keys set revoked_at = coalesce(revoked_at, now())
     where $1 in (hash, sha256(convert_to(prefix, 'UTF8')), sha256(convert_to(id::text, 'UTF8')))
       and ($2::text is null or domain_id = (select id from matchloom.domains where name = $2))
     returning ${KEY_COLUMNS}`,
    [hashOf(key), domain ?? null],
  );
  if (rows.length > 0) return rows[0];
  throw new NotFoundError({
    code: 'no-such-key',
    problem: 'There is no such key.',
    fix: 'Give the key itself, or its id or prefix.',
  });
}

/** The subquery hides the number of hashes, for each of which Postgres would otherwise plan anew. */
const FIND_LIVE_KEYS = prepared(`select ${KEY_COLUMNS}, hex from unnest((select $1::text[])) hex
  join matchloom.api_keys on hash = decode(hex, 'hex') where revoked_at is null`);

/**
 * Finds the unrevoked key of a secret. Those who ask while a query runs share the next one, so that one connection serves
 * any number of callers, and none gets an answer that is older than its question.
 */
export function liveKeyFinder(session: Session): (secret: string) => Promise<KeyRow | undefined> {
  let next: { hashes: Set<string>; found: Promise<Map<string, KeyRow>> } | undefined;
  let last: Promise<unknown> = Promise.resolve();

  async function find(hashes: Set<string>): Promise<Map<string, KeyRow>> {
    next = undefined;
    const { rows } = await session.query<KeyRow & { hex: string }>(FIND_LIVE_KEYS, [[...hashes]]);
    return new Map(rows.map(({ hex, ...key }) => [hex, key]));
  }

  return async (secret) => {
    if (!SECRET.test(secret)) return undefined;
    if (!next) {
      const hashes = new Set<string>();
      next = { hashes, found: last.then(() => find(hashes)) };
      last = next.found.catch(() => {});
    }
    const hex = hashOf(secret).toString('hex');
    next.hashes.add(hex);
    return (await next.found).get(hex);
  };
}

/** A secret is 256 random bits, so a slow hash would add nothing. */
function hashOf(secret: string): Buffer {
  return createHash('sha256').update(secret).digest();
}
