import { noSuchDomain } from '../core/no-such-domain.js';
import type { Session } from './connection/database.js';

export interface DomainRow {
  id: string;
  name: string;
  active: boolean;
}

/** The id of the domain, which is made if need be. */
export async function ensureDomain(session: Session, name: string): Promise<string> {
  await session.query('insert into matchloom.domains (name) values ($1) on conflict do nothing', [name]);
  return (await session.query<{ id: string }>('select id from matchloom.domains where name = $1', [name])).rows[0].id;
}

export async function listDomains(session: Session): Promise<DomainRow[]> {
  return (await session.query<DomainRow>('select id, name, active from matchloom.domains order by name')).rows;
}

export async function setDomainActive(session: Session, name: string, active: boolean): Promise<void> {
  const { rowCount } = await session.query('update matchloom.domains set active = $2 where name = $1', [name, active]);
  if (rowCount === 0) throw noSuchDomain(name);
}
