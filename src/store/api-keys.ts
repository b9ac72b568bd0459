import { createHash, randomBytes } from 'node:crypto';
import { NotFoundError } from '../core/errors.js';
import type { Session } from './connection/database.js';
import { ensureDomain } from './domains.js';

export interface KeyRow {
  id: string;
  domain: string;
  prefix: string;
  createdAt: Date;
  revokedAt: Date | null;
}

const SECRET = /^mlk_[\da-f]{64}$/;
const PREFIX_LENGTH = 12;
const KEY_COLUMNS = `id, (select name from matchloom.domains d where d.id = domain_id) as domain, prefix,
  created_at as "createdAt", revoked_at as "revokedAt"`;

export async function createKey(session: Session, domain: string): Promise<KeyRow & { secret: string }> {
  const secret = `mlk_${randomBytes(32).toString('hex')}`;
  const { rows } = await session.query<KeyRow>(
    `insert into matchloom.api_keys (domain_id, prefix, hash) values ($1, $2, $3) returning ${KEY_COLUMNS}`,
    [await ensureDomain(session, domain), secret.slice(0, PREFIX_LENGTH), hashOf(secret)],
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
export async function revokeKey(session: Session, key: string): Promise<void> {
  const { rowCount } = await session.query(
    `update matchloom.api_keys set revoked_at = coalesce(revoked_at, now())
     where $1 in (hash, sha256(convert_to(prefix, 'UTF8')), sha256(convert_to(id::text, 'UTF8')))`,
    [hashOf(key)],
  );
  if (rowCount > 0) return;
  throw new NotFoundError({
    code: 'no-such-key',
    problem: 'There is no such key.',
    fix: 'Give the key itself, or its id or prefix.',
  });
}

export async function findLiveKey(session: Session, secret: string): Promise<KeyRow | undefined> {
  if (!SECRET.test(secret)) return undefined;
  const { rows } = await session.query<KeyRow>(
    `select ${KEY_COLUMNS} from matchloom.api_keys where hash = $1 and revoked_at is null`,
    [hashOf(secret)],
  );
  return rows[0];
}

/** A secret is 256 random bits, so a slow hash would add nothing. */
function hashOf(secret: string): Buffer {
  return createHash('sha256').update(secret).digest();
}
