import { Checkpoints } from '../checkpoints/checkpoints.js';
import type { Settings } from '../core/settings.js';
import { SnapshotCache } from '../loading/snapshot-cache.js';
import type { Database } from '../store/connection/database.js';
import type { CycleObserver, Step } from './observer.js';
import type { ShareChunks } from './sharing/offer-chunks.js';

/** What a process's cycles have in common. */
export interface CycleParts {
  readonly database: Database;
  readonly settings: Settings;
  readonly snapshots: SnapshotCache;
  readonly checkpoints: Checkpoints;
  readonly observer?: CycleObserver;
  /** Without it, every chunk runs on this process's threads. */
  readonly shareChunks?: ShareChunks;
  /** Set where the process serves others, whom a fit on the main thread would keep waiting. */
  readonly fitsOnThread?: boolean;
  /** For tests: awaited at each try of a step, which it may hold up or fail. */
  readonly onStep?: (step: Step, when: 'before' | 'after') => unknown;
}

export function openCycleParts(database: Database, settings: Settings): CycleParts {
  const snapshots = new SnapshotCache(settings.snapshotCache * 2 ** 20);
  return { database, settings, snapshots, checkpoints: new Checkpoints(settings.data) };
}
