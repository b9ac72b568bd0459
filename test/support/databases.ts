import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe } from 'vitest';
import { EmbeddedDriver } from '../../src/store/connection/embedded/driver.js';
import { cachedDirectory } from './cached-directory.js';
import { describeWithPostgres, startPostgres, type TestPostgres } from './postgres.js';

/** Where a database is: settings for `open`, or, as `--data` and `--database-url`, for the command line. */
export interface Place {
  data: string;
  databaseUrl?: string;
}

export interface TestDatabases {
  readonly embedded: boolean;
  /** A new, empty database. It is deleted when the suite ends. */
  create(): Promise<Place>;
  /** Only in a suite on Postgres, once its tests have begun. */
  server(): TestPostgres;
}

type Suite = (databases: TestDatabases) => void;

export function describeOnBothDatabases(name: string, suite: Suite): void {
  describeOnEmbedded(name, suite);
  describeOnPostgres(name, suite);
}

export function describeOnEmbedded(name: string, suite: Suite): void {
  describe(`${name}, embedded`, () => {
    const newDirectory = scratchDirectories();
    suite({
      embedded: true,
      create: () => embeddedIn(newDirectory()),
      server() {
        throw new Error('The embedded database has no server.');
      },
    });
  });
}

export function describeOnPostgres(name: string, suite: Suite): void {
  describeWithPostgres(`${name}, on Postgres`, () => {
    const newDirectory = scratchDirectories();
    let server: TestPostgres;
    beforeAll(async () => void (server = await startPostgres()));
    afterAll(() => server?.stop());
    suite({
      embedded: false,
      create: async () => ({ data: newDirectory(), databaseUrl: await server.createDatabase() }),
      server: () => server,
    });
  });
}

/** Makes an empty embedded database in `data`. */
export async function embeddedIn(data: string): Promise<Place> {
  cpSync(await initialisedDirectory(), join(data, 'postgres'), { recursive: true });
  return { data };
}

/** Call it in a suite: the directories that it makes are deleted when the suite ends. */
export function scratchDirectories(): () => string {
  const made: string[] = [];
  afterAll(() => made.forEach((directory) => rmSync(directory, { recursive: true, force: true })));
  return () => made[made.push(mkdtempSync(join(tmpdir(), 'matchloom-test-'))) - 1];
}

/** Initialising PGlite takes seconds, so that is done once, and kept. It has no schema, so it cannot go stale. */
function initialisedDirectory(): Promise<string> {
  const manifest = new URL('../../node_modules/@electric-sql/pglite/package.json', import.meta.url);
  return cachedDirectory(`pglite-${JSON.parse(readFileSync(manifest, 'utf8')).version}`, async (draft) => {
    await (await EmbeddedDriver.open(draft)).close();
    return join(draft, 'postgres');
  });
}
