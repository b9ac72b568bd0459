import type { Cycle } from '../../library/api/records.js';
import { terminalText } from '../../core/terminal-text.js';
import { tableLines } from './table.js';
import { count, duration, moment, percent } from './words.js';

export function cycleSentence(cycle: Cycle): string {
  const { group, kind, status, error, search, recall, nodesChanged, listsWritten } = cycle;
  if (status === 'failed')
    return terminalText(`${group}: the cycle failed, and the last lists stay in place. ${error}`);
  if (kind === 'idle') return terminalText(`${group}: idle, since nothing has changed.`);
  const method = search === 'lsh' ? `LSH with a recall of ${percent(recall ?? 0)}` : 'exact search';
  const work = `${count(nodesChanged, 'node')} changed, ${count(listsWritten, 'list')} written`;
  return terminalText(`${group}: ${kind} cycle in ${timeTaken(cycle)}, by ${method}. ${work}.`);
}

export function cycleTable(cycles: readonly Cycle[]): string[] {
  const rows = cycles.map((cycle) => [
    moment(cycle.startedAt),
    cycle.kind ?? '',
    cycle.status,
    timeTaken(cycle),
    count(cycle.nodesChanged),
    count(cycle.listsWritten),
    cycle.error?.replaceAll('\n', ' ') ?? '',
  ]);
  return tableLines(['started', 'kind', 'status', '>took', '>nodes changed', '>lists written', ''], rows);
}

function timeTaken({ startedAt, finishedAt }: Cycle): string {
  return finishedAt ? duration((finishedAt.getTime() - startedAt.getTime()) / 1000) : '';
}
