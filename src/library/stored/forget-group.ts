import type { Context } from './context.js';

/** Lets go of what this process holds of a group that was dropped: its snapshot in memory, and its checkpoints. */
export async function forgetGroup({ parts }: Context, groupId: string): Promise<void> {
  await parts.snapshots.take(groupId);
  await parts.checkpoints.prune(groupId);
}
