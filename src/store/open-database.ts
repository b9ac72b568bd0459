import type { Settings } from '../core/settings.js';
import { Database, type Driver } from './connection/database.js';
import { readOnlyError } from './connection/faults.js';
import type { ServerSettings } from './connection/server/driver.js';
import { startEmbeddedUpkeep } from './embedded-upkeep.js';
import { migrate } from './migrations/migrate.js';

type DatabaseSettings = Pick<Settings, 'databaseUrl' | 'data'> & ServerSettings;

/** Opens the server or the embedded database, loading only that one's driver, and brings its schema up to date. */
export async function openDatabase(settings: DatabaseSettings): Promise<Database> {
  const database = new Database(await openDriver(settings));
  try {
    await migrate(database);
    if (database.driver.embedded) await startEmbeddedUpkeep(database);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}

/** Rejects unless the database answers, and takes writes. */
export async function checkReady(database: Database): Promise<void> {
  const { rows } = await database
    .for({ reservedFor: 'health' })
    .query<{ isReadOnly: boolean }>(
      `select current_setting('transaction_read_only')::boolean as "isReadOnly", exists (select from matchloom.domains)`,
    );
  if (rows[0].isReadOnly) throw readOnlyError();
}

async function openDriver(settings: DatabaseSettings): Promise<Driver> {
  if (settings.databaseUrl === undefined) {
    const { EmbeddedDriver } = await import('./connection/embedded/driver.js');
    return EmbeddedDriver.open(settings.data, settings.statementTimeout);
  }
  const { ServerDriver } = await import('./connection/server/driver.js');
  return new ServerDriver(settings.databaseUrl, settings);
}
