import type { CycleParts } from '../cycle/parts.js';
import { bestEffort } from '../core/abort.js';
import { readFreshness } from '../store/schedule/freshness.js';
import type { Levels } from '../telemetry/metrics.js';

/** A scrape waits this long for the database, and then gives what it last heard. */
const SCRAPE_TIMEOUT_MS = 2000;

/** Scrapes share one question to the database, so that a slow one is not asked again and again. */
export function levelReader({ settings, database, checkpoints, snapshots }: CycleParts): () => Promise<Levels> {
  let heard: Pick<Levels, 'databaseIsUp' | 'groups'> = { databaseIsUp: true, groups: [] };
  let asking: Promise<void> | undefined;
  const ask = async (): Promise<void> => {
    // A database that hangs gives no error, and its frozen figures would raise no other alert.
    const silence = setTimeout(() => (heard.databaseIsUp = false), settings.connectTimeout * 1000).unref();
    const groups = await readFreshness(database, settings).catch(() => undefined);
    clearTimeout(silence);
    heard = { databaseIsUp: groups !== undefined, groups: groups ?? heard.groups };
    asking = undefined;
  };
  return async () => {
    await bestEffort((asking ??= ask()), SCRAPE_TIMEOUT_MS);
    return { ...heard, checkpointBytes: await checkpoints.byteLength(), snapshotBytes: snapshots.byteLength };
  };
}
