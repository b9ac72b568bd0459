import { randomUUID } from 'node:crypto';
import { runCycle } from '../../cycle/run-cycle.js';
import { NotFoundError } from '../../core/errors.js';
import type { CycleRecord } from '../../store/cycle-record.js';
import { findCycle, readCycles } from '../../store/group-status.js';
import { findGroup, getGroup, type GroupName, listGroupNames } from '../../store/groups.js';
import type { CycleOptions, Group } from '../api/group.js';
import type { Cycle, CycleResult } from '../api/records.js';
import { ListTally } from '../../lists/tally.js';
import type { Context, Target } from './context.js';
import { foreignCursor, readPage } from './paging.js';

export function cycleCalls(target: Target): Pick<Group, 'cycle' | 'cycles' | 'getCycle'> {
  const { database, name } = target;
  return {
    cycle: (options = {}) => cycleGroup(target, options),

    async cycles(page = {}) {
      const group = await getGroup(database, name);
      return readPage<Cycle>(
        page,
        (cycle) => cycle.id,
        async (range) => {
          if (range.after && !(await findCycle(database, group.id, range.after))) throw foreignCursor();
          return (await readCycles(database, group.id, range)).map((record) => publicCycle(record, name));
        },
      );
    },

    async getCycle(id) {
      const record = await findCycle(database, (await getGroup(database, name)).id, id);
      if (record) return publicCycle(record, name);
      throw new NotFoundError({
        code: 'no-such-cycle',
        problem: `The group ${JSON.stringify(name.name)} has no cycle ${JSON.stringify(id)}.`,
        fix: 'Check the id against its cycles. Old ones are pruned.',
      });
    },
  };
}

export async function* cycleDomain(
  context: Context,
  domain: string,
  options: CycleOptions,
): AsyncGenerator<CycleResult> {
  const { database } = context;
  for (const name of await listGroupNames(database, domain)) {
    const cycleId = randomUUID();
    const result = await cycleGroup({ ...context, name }, options, cycleId).catch(async (error: unknown) => {
      options.signal?.throwIfAborted();
      const group = await findGroup(database, name);
      if (!group) return undefined;
      const record = await findCycle(database, group.id, cycleId);
      if (record?.status !== 'failed') throw error;
      return publicCycle(record, name);
    });
    if (result) yield result;
  }
}

async function cycleGroup(
  { database, parts, name }: Target,
  options: CycleOptions,
  cycleId?: string,
): Promise<CycleResult> {
  const { full, refit, strict, signal, onNote, onProgress } = options;
  let tally = undefined as ListTally | undefined;
  const record = await runCycle((await getGroup(database, name)).id, parts, {
    full,
    refit,
    strict,
    cycleId,
    signal,
    onNote,
    onProgress,
    onLists(chunk, snapshot) {
      if (chunk.side !== 'left') return;
      tally ??= new ListTally(snapshot.nodes.left, snapshot.nodes[snapshot.partnerSide('left')], snapshot.model.topK);
      tally.add(chunk);
    },
  });
  const cycle = publicCycle(record, name);
  return record.kind === 'full' && tally?.isComplete ? { ...cycle, summary: tally.summary() } : cycle;
}

export function publicCycle(record: CycleRecord, { domain, name }: GroupName): Cycle {
  const { id, groupId: _groupId, ...facts } = record;
  return { id, domain, group: name, ...facts };
}
