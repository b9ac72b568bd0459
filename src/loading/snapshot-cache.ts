import { LRUCache } from 'lru-cache';
import { atOnce } from '../core/long-work/steps.js';
import { OneAtATime } from './one-at-a-time.js';
import type { LoadedGroup } from './loaded-group.js';

/** What keys, floors and the maps between them add to a snapshot. */
const BYTES_PER_NODE = 64;

/** The groups that were used last, within a budget of memory. A snapshot is edited in place, so it has one user at a time. */
export class SnapshotCache {
  private readonly groups: LRUCache<string, LoadedGroup>;
  private readonly users = new OneAtATime();

  constructor(budgetBytes: number) {
    this.groups = new LRUCache({ maxSize: Math.max(1, Math.floor(budgetBytes)), sizeCalculation: bytesOf });
  }

  get byteLength(): number {
    return this.groups.calculatedSize;
  }

  /** Runs `use` once those who asked before are done with the group. The cache lacks it until `keep`. */
  lend<Value>(groupId: string, use: (cached: LoadedGroup | undefined) => Promise<Value>): Promise<Value> {
    return this.users.run(groupId, () => {
      const cached = this.groups.get(groupId);
      this.groups.delete(groupId);
      return use(cached);
    });
  }

  /** For a user that needs the group for long. Meanwhile others load their own. */
  take(groupId: string): Promise<LoadedGroup | undefined> {
    return this.lend(groupId, (cached) => Promise.resolve(cached));
  }

  keep(groupId: string, group: LoadedGroup): void {
    // Each user loads those that it needs.
    atOnce(group.snapshot.setExclusions([]));
    this.groups.set(groupId, group);
  }
}

function bytesOf({ snapshot: { nodes, byteLength } }: LoadedGroup): number {
  // The cache takes no entry of size 0.
  return Math.max(2, byteLength + BYTES_PER_NODE * (nodes.left.size + nodes.right.size));
}
