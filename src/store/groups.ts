import { NotFoundError } from '../core/errors.js';
import type { Inference } from '../model/infer.js';
import type { Model, Preset } from '../model/model.js';
import { mendText } from '../core/mend-text.js';
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { dayOf, TODAY } from './cycle/group-state.js';
import { ensureDomain } from './domains.js';
import { sql } from './sql.js';

export interface GroupName {
  readonly domain: string;
  readonly name: string;
}

/** What users decide about a group. */
export interface GroupSetup {
  model: Model;
  preset: Preset;
  idColumns: Partial<Record<Side, string>>;
  /** Columns that imported tables had, but with no value. No node shows them, and yet a model may name them. */
  blankColumns: Partial<Record<Side, string[]>>;
  hasRightFile: boolean;
  /** Under a partition, whether one id on both sides is two nodes, and not one whose role has changed. */
  sidesShareIds: boolean;
}

export interface GroupRow extends GroupSetup, GroupName {
  id: string;
  modelVersion: number;
  firstSlot: number;
  publishedRevision: number;
  /** UTC dates by the database's clock: today's, and that of the published revision. */
  today: string;
  publishedDay: string;
  /** Replaced whenever the published lists may have changed. */
  listsToken: string | null;
  /** Nodes as a cycle last took them. */
  takenCount: number;
  /** Whether the published lists were made with today's model. */
  modelIsFitted: boolean;
  /** These three describe the published lists, and are null before the first fit. */
  fitHash: string | null;
  bipartite: boolean | null;
  search: 'exact' | 'lsh' | null;
  /** Set from a rollback until its cycle. */
  restoredBipartite: boolean | null;
}

export const GROUP_COLUMNS = `g.id, d.name as domain, g.name, g.model, g.preset, g.id_columns as "idColumns",
  g.blank_columns as "blankColumns", g.sides_share_ids as "sidesShareIds",
  g.has_right_file as "hasRightFile", g.model_version as "modelVersion", s.first_slot as "firstSlot",
  s.published_revision as "publishedRevision", s.left_count + s.right_count as "takenCount",
  s.fitted_model_version is not distinct from g.model_version as "modelIsFitted", s.fit_hash as "fitHash",
  s.lists_token as "listsToken", s.bipartite, s.restored_bipartite as "restoredBipartite", s.search,
  ${TODAY} as today, ${dayOf('s.published_revision')} as "publishedDay"`;

export const GROUP_TABLES = `matchloom.domains d
  join matchloom.groups g on g.domain_id = d.id
  join matchloom.group_states s on s.group_id = g.id`;

/** `key share` keeps the group from being dropped; `no key update` also makes imports and new models take turns. */
type Lock = 'key share' | 'no key update';

export async function findGroup(
  session: Session,
  { domain, name }: GroupName,
  lock?: Lock,
): Promise<GroupRow | undefined> {
  const { rows } = await session.query<GroupRow>(
    `select ${GROUP_COLUMNS} from ${GROUP_TABLES} where d.name = $1 and g.name = $2 ${lock ? `for ${lock} of g` : ''}`,
    [domain, name],
  );
  return rows[0];
}

export async function getGroup(session: Session, name: GroupName, lock?: Lock): Promise<GroupRow> {
  const group = await findGroup(session, name, lock);
  if (!group) throw noSuchGroup(name);
  return group;
}

export function noSuchGroup({ domain, name }: GroupName): NotFoundError {
  return new NotFoundError({
    code: 'no-such-group',
    problem: `There is no group ${JSON.stringify(name)} in the domain ${JSON.stringify(domain)}.`,
    fix: 'Check the name. A group is made by its first import or model.',
  });
}

export async function listGroupNames(session: Session, domain: string): Promise<GroupName[]> {
  const select = `select d.name as domain, g.name from ${GROUP_TABLES} where d.name = $1 order by g.name`;
  return (await session.query<GroupName>(select, [domain])).rows;
}

/** Makes the group and its domain if need be, and locks the group until the transaction ends. */
export async function ensureGroup(session: Session, name: GroupName): Promise<{ group: GroupRow; created: boolean }> {
  const { rowCount } = await session.query(
    'insert into matchloom.groups (domain_id, name) values ($1, $2) on conflict do nothing',
    [await ensureDomain(session, name.domain), name.name],
  );
  return { group: await getGroup(session, name, 'no key update'), created: rowCount > 0 };
}

/** Says whether the group needs a new fit for it. */
export async function saveSetup(session: Session, group: GroupRow, changes: Partial<GroupSetup>): Promise<boolean> {
  const { model, preset, idColumns, blankColumns, hasRightFile, sidesShareIds } = { ...group, ...changes };
  const modelJson = JSON.stringify(model, (_, value: unknown) => (typeof value === 'string' ? mendText(value) : value));
  const [{ version }] = await sql<{ version: number }>`
    update matchloom.groups
    set model = ${modelJson}::text::json, preset = ${preset}, id_columns = ${JSON.stringify(idColumns)}::text::json,
        blank_columns = ${JSON.stringify(blankColumns)}::text::json, has_right_file = ${hasRightFile},
        sides_share_ids = ${sidesShareIds}
    where id = ${group.id} returning model_version as version`.rows(session);
  return version !== group.modelVersion;
}

/** As a new model does, so that a cycle which is running already cannot settle the debt. */
export async function oweRefit(session: Session, groupId: string): Promise<void> {
  await sql`update matchloom.groups set model_version = model_version + 1 where id = ${groupId}`.run(session);
}

/** Gives the id that it had. */
export async function dropGroup(session: Session, name: GroupName): Promise<string> {
  const { rows } = await session.query<{ id: string }>(
    'delete from matchloom.groups where name = $2 and domain_id = (select id from matchloom.domains where name = $1) returning id',
    [name.domain, name.name],
  );
  if (rows.length === 0) throw noSuchGroup(name);
  return rows[0].id;
}

/** The fitted model of the published lists, as JSON. */
export async function readFittedText(session: Session, groupId: string): Promise<string> {
  const select = 'select fitted from matchloom.group_states where group_id = $1';
  return (await session.query<{ fitted: string }>(select, [groupId])).rows[0].fitted;
}

/** What the preset chose at the last fit; null if the model has its own fields. */
export async function readInference(
  session: Session,
  groupId: string,
): Promise<Pick<Inference, 'fields' | 'reasons'> | null> {
  const select = 'select inference from matchloom.group_states where group_id = $1';
  return (await session.query<{ inference: Inference | null }>(select, [groupId])).rows[0].inference;
}
