import { existsSync, readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { resolveSettings } from '../../src/core/settings.js';
import { open } from '../../src/index.js';
import { Database } from '../../src/store/connection/database.js';
import { EmbeddedDriver } from '../../src/store/connection/embedded/driver.js';
import { ServerDriver } from '../../src/store/connection/server/driver.js';
import { migrate } from '../../src/store/migrations/migrate.js';
import type { Place } from '../support/databases.js';
import { publicRelations } from './observe.js';

export const FIXTURES = new URL('../fixtures/stored/', import.meta.url);

export function readFixture(fixture: string, name: string) {
  const file = new URL(`${fixture}/${name}`, FIXTURES);
  return (
    existsSync(file) ? readFileSync(file) : brotliDecompressSync(readFileSync(new URL(`${file.href}.br`)))
  ).toString();
}

/** Opens a fixture, and gives its public relations as today's migrations leave them. `sql` runs after those. */
export async function restore(fixture: string, place: Place, sql = 'select') {
  const database = new Database(
    place.databaseUrl
      ? new ServerDriver(place.databaseUrl, resolveSettings(place, {}))
      : await EmbeddedDriver.open(place.data),
  );
  let relations: object;
  try {
    await database.query(`${readFixture(fixture, 'dump.sql')}\nreset all`);
    await migrate(database);
    relations = await publicRelations(database);
    await database.query(sql);
  } finally {
    await database.close();
  }
  return { relations, loom: await open(place) };
}

/** Copies each group, as `NAME-rebuilt`, without what its cycles made. */
export const ADD_REBUILT_GROUPS = `
  with copies as (
    insert into matchloom.groups (id, domain_id, name, model, preset, has_right_file)
    select md5(id::text)::uuid, domain_id, name || '-rebuilt', model, preset, has_right_file from matchloom.groups
  ), pairs as (
    insert into matchloom.exclusions
    select md5(group_id::text)::uuid, reference_id, matched_reference_id from matchloom.exclusions
  )
  insert into matchloom.nodes select md5(group_id::text)::uuid, side, reference_id, metadata from matchloom.nodes`;

/** The lines of one group among `exportedLists`, without its name. */
export function listsOf(exported: string, name: string) {
  return exported.split('\n').flatMap((line) => (line.startsWith(`${name} `) ? [line.slice(name.length + 1)] : []));
}
