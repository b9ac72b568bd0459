import type { LoadedGroup } from './loaded-group.js';
import { OneAtATime } from './one-at-a-time.js';

/** What keys, floors and the maps between them add to a snapshot. */
const BYTES_PER_NODE = 64;

/** The groups that were used last, within a budget of memory. A snapshot is edited in place, so it has one user at a time. */
export class SnapshotCache {
  /** Least recently used first. */
  private readonly kept = new Map<string, { group: LoadedGroup; bytes: number }>();
  private readonly users = new OneAtATime();
  byteLength = 0;

  constructor(private readonly budgetBytes: number) {}

  /** Runs `work` once those who asked before are done with the group. The cache lacks it until `keep`. */
  inTurn<Value>(groupId: string, work: (cached: LoadedGroup | undefined) => Promise<Value>): Promise<Value> {
    return this.users.run(groupId, () => work(this.remove(groupId)));
  }

  /** For a user that needs the group for long. Meanwhile others load their own. */
  take(groupId: string): Promise<LoadedGroup | undefined> {
    return this.inTurn(groupId, (cached) => Promise.resolve(cached));
  }

  keep(groupId: string, group: LoadedGroup): void {
    this.remove(groupId);
    if (this.budgetBytes === 0) return;
    const { nodes, byteLength } = group.snapshot;
    const bytes = byteLength + BYTES_PER_NODE * (nodes.left.size + nodes.right.size);
    if (bytes > this.budgetBytes) return;
    this.kept.set(groupId, { group, bytes });
    this.byteLength += bytes;
    for (const oldest of this.kept.keys()) if (this.byteLength > this.budgetBytes) this.remove(oldest);
  }

  private remove(groupId: string): LoadedGroup | undefined {
    const entry = this.kept.get(groupId);
    this.kept.delete(groupId);
    this.byteLength -= entry?.bytes ?? 0;
    return entry?.group;
  }
}
