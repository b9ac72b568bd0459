// Nodes with only those of their values that could be a name, so that essays and vectors stay in the database.
import type { Side } from '../core/node-table.js';
import type { Session } from './connection/database.js';
import { type Sql, sql } from './sql.js';

const LONGEST_TEXT = 200;
const MOST_COLUMNS = 200;

interface ShortTexts {
  id: string;
  json: string;
}

function shortTexts(isWanted: Sql): Sql {
  return sql`reference_id as id, (
    select coalesce(jsonb_object_agg(key, value), '{}')::text from (
      select key, value from jsonb_each(metadata)
      where ${isWanted} and jsonb_typeof(value) = 'string' and length(key || (value #>> '{}')) <= ${LONGEST_TEXT}
      limit ${MOST_COLUMNS}) cells) as json`;
}

/** Of the first nodes of a side. */
export function sampleShortTexts(session: Session, groupId: string, side: Side, limit: number): Promise<ShortTexts[]> {
  return sql<ShortTexts>`
    select ${shortTexts(sql`true`)} from matchloom.nodes
    where group_id = ${groupId} and side = ${side} order by reference_id limit ${limit}`.rows(session);
}

export function readShortTexts(
  session: Session,
  groupId: string,
  side: Side,
  ids: string[],
  columns: string[],
): Promise<ShortTexts[]> {
  return sql<ShortTexts>`
    select ${shortTexts(sql`key = any (${columns}::text[])`)} from matchloom.nodes
    where group_id = ${groupId} and side = ${side} and reference_id = any (${ids}::text[])`.rows(session);
}
