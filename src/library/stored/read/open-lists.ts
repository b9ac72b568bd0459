import { LIMITS } from '../../../core/limits.js';
import { exportLists } from '../../../store/export-lists.js';
import type { ListChunk } from '../../../lists/chunk.js';
import type { SummaryOptions } from '../../api/group.js';
import type { CallOptions, SideOption } from '../../api/input.js';
import type { ListSummary } from '../../api/lists.js';
import type { ListStream } from '../../api/runs.js';
import { checkSideHasLists, sideOf } from '../../arguments.js';
import { ListTally } from '../../../lists/tally.js';
import type { Target } from '../context.js';
import { scoringReads } from '../live/ask.js';

export async function openLists(
  { database, settings, name }: Target,
  options: SideOption & CallOptions,
): Promise<ListStream> {
  const { signal, onProgress, onNote } = options;
  const side = sideOf(options);
  signal?.throwIfAborted();
  const stored = await exportLists(database, name, { side, spoolDirectory: settings.data, signal });
  const { group, owners, partners } = stored;
  try {
    checkSideHasLists(side, group.bipartite ?? true);
    if (group.fitHash === null) {
      onNote?.({
        level: 'warning',
        code: 'no-lists-yet',
        message: `The group ${JSON.stringify(group.name)} has no lists yet.`,
        fix: 'Run a cycle.',
      });
    }
  } catch (error) {
    await stored.close();
    throw error;
  }

  const tally = new ListTally(owners, partners, LIMITS.topK);
  async function* chunks(): AsyncGenerator<ListChunk> {
    for await (const chunk of stored.chunks) {
      tally.add(chunk);
      onProgress?.({ stage: 'fetch', done: tally.lists, total: owners.size });
      yield chunk;
    }
  }
  return {
    side,
    ownerIds: owners.ids,
    partnerIds: partners.ids,
    chunks: chunks(),
    summary: (examples) => tally.summary(examples),
    close: () => stored.close(),
  };
}

export function summarise(target: Target, options: SummaryOptions): Promise<ListSummary> {
  return scoringReads.run(target.name.domain, options.signal, async () => {
    const stream = await openLists(target, options);
    try {
      for await (const _ of stream.chunks);
      return stream.summary(options.examples);
    } finally {
      await stream.close();
    }
  });
}
