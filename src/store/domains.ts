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

/** A domain that exists keeps its state, unless `active` is given. */
export async function putDomain(
  session: Session,
  name: string,
  active?: boolean,
): Promise<DomainRow & { created: boolean }> {
  const { rows } = await session.query<DomainRow & { created: boolean }>(
    `insert into matchloom.domains as d (name, active) values ($1, coalesce($2::boolean, true))
     on conflict (name) do update set active = coalesce($2, d.active) returning id, name, active, xmax = 0 as created`,
    [name, active ?? null],
  );
  return rows[0];
}

export async function getDomain(session: Session, name: string): Promise<DomainRow> {
  const { rows } = await session.query<DomainRow>('select id, name, active from matchloom.domains where name = $1', [
    name,
  ]);
  if (rows.length === 0) throw noSuchDomain(name);
  return rows[0];
}

export async function listDomains(session: Session): Promise<DomainRow[]> {
  return (await session.query<DomainRow>('select id, name, active from matchloom.domains order by name')).rows;
}

export async function setDomainActive(session: Session, name: string, active: boolean): Promise<void> {
  const { rowCount } = await session.query('update matchloom.domains set active = $2 where name = $1', [name, active]);
  if (rowCount === 0) throw noSuchDomain(name);
}
