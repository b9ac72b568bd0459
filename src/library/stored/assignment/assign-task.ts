import { isSameColumn } from '../../../core/column-name.js';
import type { Remote } from '../../../core/long-work/run-on-thread.js';
import type { GroupNodes, IdPair, Side } from '../../../core/node-table.js';
import type { Note, Progress } from '../../../core/notes.js';
import { SCORE_UNIT } from '../../../lists/chunk.js';
import type { FitRequest } from '../../../loading/fit-nodes.js';
import { nodesUnderFit } from '../../../loading/fit-task.js';
import { loadNodes } from '../../../loading/load-nodes.js';
import { type PageCaller, pagesFrom } from '../../../loading/thread-pages.js';
import { withoutAllowances } from '../../../model/allowance-column.js';
import { capacityColumns } from '../../../model/assign-settings.js';
import { type FittedModel, todayUnder } from '../../../model/fitted-model.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { AssignmentToStore, RowToStore } from '../../../store/assignment/publish.js';
import type { StandingPair, StoredExclusion } from '../../../store/assignment/run-input.js';
import type { AssignmentRow } from '../../api/assignment.js';
import { decideAssignment } from '../../assignment/decide.js';
import { placesIn } from '../../assignment/kept-pairs.js';
import { pairsToKeep } from './keep-current.js';
import type { Order } from './order.js';
import { PairMap } from './pair-map.js';

export interface AssignTask extends Pick<Order, 'settings' | 'named' | 'namedIn'> {
  request: FitRequest & { bipartite: boolean; today: string };
  /** The group's fit as JSON. Without it, one is made from `request`. */
  fit: string | undefined;
  /** See store/assignment/run-input.ts. */
  exclusions: string[];
  standing: string[];
  blankColumns: Partial<Record<Side, string[]>>;
  threads: number;
  memoryBytes: number;
}

const BATCH_ROWS = 5000;

/** Runs on a thread: from a group's nodes as they stand, to the rows of its assignment. */
export default async function assignTask(task: AssignTask, caller: Remote<PageCaller>): Promise<AssignmentToStore> {
  const { request, settings, named, threads, memoryBytes } = task;
  const onNote = (note: Note): void => void caller.onNote(note);
  const onProgress = (progress: Progress): void => void caller.onProgress(progress);
  const { fitted, nodes } = await nodesUnderFit(request, usableFit(task), caller);
  const cells = await loadCapacities(task, caller);

  const exclusions = task.exclusions.flatMap((text) => JSON.parse(text) as StoredExclusion[]);
  const standing = task.standing.flatMap((text) => JSON.parse(text) as StandingPair[]);
  // A round that is kept and filled up is not barred by its own exclusions. A new round is.
  const excused = new PairMap<string>(fitted.bipartite);
  if (settings.round === undefined)
    for (const [left, right, reasons] of standing) excused.add([left, right], ...reasons);
  const barred = exclusions
    .filter(([one, other, reason]) => !(reason.startsWith('round:') && excused.get([one, other]).includes(reason)))
    .map(([one, other]): IdPair => [one, other]);
  const snapshot = new Snapshot(fitted, nodes, barred, { memoryBytes, today: todayUnder(fitted, request.today) });
  reportCells(snapshot, { strict: request.strict, onNote });

  const pairs = pairsToKeep(snapshot, { settings, cells, named, standing }, onNote);
  const input = { settings, cells, kept: { pairs, placeOf: placesIn(task.namedIn ?? {}, named.length) } };
  const { rows, summary } = await decideAssignment(snapshot, input, { threads, memoryBytes, onNote, onProgress });
  return {
    batches: inBatches(rowsToStore(rows, named, exclusions, fitted.bipartite)),
    summary: JSON.stringify(summary),
    fit: JSON.stringify(fitted),
    bipartite: fitted.bipartite,
  };
}

/** The group's fit, unless it inferred a field from what this run reads as a capacity. */
function usableFit({ request, settings, fit }: AssignTask): FittedModel | undefined {
  if (fit === undefined) return undefined;
  // Balance evens out lists, which capacities do for an assignment.
  const fitted = withoutAllowances(JSON.parse(fit) as FittedModel);
  const inferred = request.model.fields ? [] : fitted.fields.flatMap(({ column, against }) => [...column, ...against]);
  const scoresCapacity = capacityColumns(settings).some((name) => inferred.some((one) => isSameColumn(name, one)));
  return scoresCapacity ? undefined : fitted;
}

/** The other columns are there but empty, so that an error can name them. */
async function loadCapacities(
  { request, settings, blankColumns }: AssignTask,
  caller: Remote<PageCaller>,
): Promise<GroupNodes | undefined> {
  const wanted = capacityColumns(settings);
  if (wanted.length === 0) return undefined;
  const isRead = (column: string): boolean => wanted.some((name) => isSameColumn(name, column));
  const { nodes, columns } = await loadNodes(pagesFrom(caller), { bipartite: request.bipartite, isRead });
  for (const side of ['left', 'right'] as const) {
    const names = [...columns[side].map(({ name }) => name), ...(blankColumns[side] ?? [])];
    const isLoaded = (name: string): boolean =>
      [...nodes[side].columns.keys()].some((read) => isSameColumn(read, name));
    for (const name of names) if (!isRead(name) || !isLoaded(name)) nodes[side].column(name);
  }
  return nodes;
}

function rowsToStore(
  rows: AssignmentRow[],
  named: IdPair[],
  exclusions: StoredExclusion[],
  bipartite: boolean,
): RowToStore[] {
  const [names, reasons] = [new PairMap<true>(bipartite), new PairMap<string>(bipartite)];
  for (const pair of named) names.add(pair, true);
  for (const [one, other, reason] of exclusions) reasons.add([one, other], reason);
  return rows.map((row, place) => {
    const pair: IdPair = [row.referenceId, row.matchedReferenceId ?? ''];
    const score = row.score === null ? null : Math.round(row.score * SCORE_UNIT);
    return { ...row, place, score, wasNamed: names.get(pair).length > 0, overridden: reasons.get(pair) };
  });
}

function inBatches(rows: RowToStore[]): string[] {
  return Array.from({ length: Math.ceil(rows.length / BATCH_ROWS) }, (_, batch) =>
    JSON.stringify(rows.slice(batch * BATCH_ROWS, (batch + 1) * BATCH_ROWS)),
  );
}
