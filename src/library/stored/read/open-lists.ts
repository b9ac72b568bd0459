import { LIMITS } from '../../../core/limits.js';
import { exportLists } from '../../../store/export-lists.js';
import { cutLists, type ListChunk } from '../../../lists/chunk.js';
import type { SummaryOptions } from '../../api/group.js';
import type { ExportOptions, FileOptions } from '../../api/files.js';
import type { ListSummary } from '../../api/lists.js';
import type { ListStream } from '../../api/runs.js';
import { checkSideHasLists, sideOf, wholeNumber } from '../../arguments.js';
import { ListTally } from '../../../lists/tally.js';
import { checkColumnNames } from '../../results/node-columns.js';
import { addValues, inCommonOf } from './node-values.js';
import { partnerSideOf } from '../../../model/match-type.js';
import type { FittedModel } from '../../../model/fitted-model.js';
import type { Target } from '../context.js';
import { scoringReads } from '../live/ask.js';

export async function openLists(
  { database, settings, name, fits }: Target,
  options: ExportOptions & FileOptions,
): Promise<ListStream> {
  const { signal, onProgress, onNote } = options;
  const side = sideOf(options);
  signal?.throwIfAborted();
  const limit = options.limit === undefined ? undefined : wholeNumber('limit', options.limit, LIMITS.topK);
  const wanted = options.format === 'xlsx' ? 'all' : checkColumnNames(options.with);
  let fitted: FittedModel | undefined;
  const stored = await exportLists(database, name, {
    side,
    spoolDirectory: settings.data,
    signal,
    async readMore(session, { group, owners, partners }) {
      if (wanted === 'all') fitted = await fits.of(session, group);
      if (wanted.length === 0) return;
      await addValues(session, { group, side, table: owners }, wanted, signal);
      if (partners !== owners)
        await addValues(session, { group, side: partnerSideOf(side, true), table: partners }, wanted, signal);
    },
  });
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
    for await (const whole of stored.chunks) {
      const chunk = limit === undefined ? whole : cutLists(whole, limit);
      tally.add(chunk);
      onProgress?.({ stage: 'fetch', done: tally.lists, total: owners.size });
      yield chunk;
    }
  }
  return {
    side,
    ownerIds: owners.ids,
    partnerIds: partners.ids,
    owners: { table: owners, idColumn: group.idColumns[side] },
    partners: { table: partners, idColumn: group.idColumns[partnerSideOf(side, group.bipartite)] },
    inCommon: async () =>
      fitted && inCommonOf(fitted, stored, { side, memoryBytes: settings.memoryBudget * 2 ** 20, signal }),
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
