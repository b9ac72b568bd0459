import { Checkpoints } from '../checkpoints/checkpoints.js';
import { openSearch } from '../search/search.js';
import type { Settings } from '../core/settings.js';
import type { Database } from '../store/connection/database.js';
import type { CycleObserver } from './observer.js';
import type { LoadNotice, ShareChunks } from './sharing/sharing.js';
import { SnapshotCache } from '../loading/snapshot-cache.js';

/** What a process's cycles have in common. */
export interface CycleParts {
  readonly database: Database;
  readonly settings: Settings;
  readonly snapshots: SnapshotCache;
  readonly checkpoints: Checkpoints;
  readonly openSearch: typeof openSearch;
  readonly observer?: CycleObserver;
  /** Without it, every chunk runs on this process's threads. */
  readonly shareChunks?: ShareChunks;
  readonly onLoad?: (notice: LoadNotice) => void;
}

export function openCycleParts(database: Database, settings: Settings): CycleParts {
  const snapshots = new SnapshotCache(settings.snapshotCache * 2 ** 20);
  return { database, settings, snapshots, checkpoints: new Checkpoints(settings.data), openSearch };
}
