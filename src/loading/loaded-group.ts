import { inSlices, type Steps } from '../core/long-work/steps.js';
import type { Side } from '../core/node-table.js';
import { hasAllowances } from '../model/allowance-column.js';
import type { FittedModel } from '../model/fitted-model.js';
import { applyChanges } from '../snapshot/changes.js';
import { Snapshot, type SnapshotOptions } from '../snapshot/snapshot.js';
import {
  countChangedNodes,
  isKnownRevision,
  revisionAt,
  type Moment,
  type Revision,
} from '../store/cycle/fetch-taken.js';
import { fetchFit } from '../store/cycle/group-state.js';
import { LeaseLostError } from '../store/cycle/fence.js';
import { loadChanges, recordChanges, type StoredChanges } from './load-changes.js';
import { loadNodes, type LoadedNodes, wantedBy } from './load-nodes.js';
import { noteNewColumns } from './new-columns.js';
import { NodeKeys } from './node-keys.js';
import { type Source, takenPages, todayAt } from './source.js';

/** A group in memory, at one revision and under one fit. Whoever makes lists from it first calls `loadExclusions`. */
export interface LoadedGroup {
  readonly snapshot: Snapshot;
  readonly keys: NodeKeys;
  readonly fitHash: string;
  revision: Revision;
  /** Columns that the fit has not seen, and that no cycle has told of yet. */
  readonly newColumns: Record<Side, Set<string>>;
  /** By row, the floors of the lists that were published under `listsToken`. */
  floors?: { listsToken: string | null; byRow: Record<Side, Float64Array> };
}

export interface ParsedFit {
  readonly model: FittedModel;
  readonly hash: string;
}

/** All of a load that needs the database. `encode` is the rest, so that a transaction can end before it. */
export interface FetchedGroup {
  readonly model: FittedModel;
  readonly encode: Steps<LoadedGroup>;
}

/** Changes cost more a node than a load does. */
const MOST_EDITS = { always: 1000, share: 0.1 };

/** The group at `moment`. If `cached` has the same fit and is not far behind, only what changed since is fetched. */
export async function loadGroup(
  source: Source,
  moment: Moment,
  fitHash: string,
  cached: LoadedGroup | undefined,
): Promise<LoadedGroup> {
  return inSlices((await fetchGroup(source, moment, fitHash, cached)).encode, source.signal);
}

export async function fetchGroup(
  source: Source,
  moment: Moment,
  fitHash: string,
  cached: LoadedGroup | undefined,
): Promise<FetchedGroup> {
  if (cached?.fitHash === fitHash && !cached.snapshot.isBloated) {
    const { model } = cached.snapshot;
    const revision = revisionAt(source.state, moment);
    // A reader may have left it at another day.
    const dayAlone = { nodes: [], today: todayAt(source, moment, model), revision };
    if (cached.revision.token === revision.token) return { model, encode: catchUp(cached, dayAlone) };
    if (await canCatchUp(source, cached, moment))
      return { model, encode: catchUp(cached, await loadChanges(source, cached, moment)) };
  }
  return fetchWhole(source, moment, { model: await loadFit(source, fitHash), hash: fitHash });
}

/** The fit of the published lists, or else that of the running cycle. */
export async function loadFit(source: Source, fitHash: string): Promise<FittedModel> {
  const { state } = source;
  const fit = await source.fetch((session) =>
    fetchFit(session, state.groupId, fitHash === state.fitHash ? 'fitted' : 'draft_fit'),
  );
  if (fit === null) throw new LeaseLostError();
  return JSON.parse(fit) as FittedModel;
}

/** `atHand` are the nodes, if they were loaded for the fit. */
export async function fetchWhole(
  source: Source,
  moment: Moment,
  fit: ParsedFit,
  atHand?: LoadedNodes,
): Promise<FetchedGroup> {
  const column = fit.hash === source.state.fitHash ? 'allowance' : 'draft_allowance';
  const pages = takenPages(source, { moment, allowances: hasAllowances(fit.model) ? column : undefined });
  const loaded = atHand ?? (await loadNodes(pages, wantedBy(fit.model), source.signal));
  return { model: fit.model, encode: encodeGroup(source, moment, fit, loaded) };
}

function* encodeGroup(
  source: Source,
  moment: Moment,
  { model, hash }: ParsedFit,
  { nodes, keys, columns }: LoadedNodes,
): Steps<LoadedGroup> {
  const group: LoadedGroup = {
    snapshot: yield* Snapshot.build(model, nodes, [], snapshotOptions(source, moment, model)),
    keys: new NodeKeys(keys),
    fitHash: hash,
    revision: revisionAt(source.state, moment),
    newColumns: { left: new Set(), right: new Set() },
  };
  noteNewColumns(group, columns);
  return group;
}

export function snapshotOptions(source: Source, moment: Moment, model: FittedModel): SnapshotOptions {
  return { memoryBytes: source.settings.memoryBudget * 2 ** 20, today: todayAt(source, moment, model) };
}

/** Not if the database does not know the group's revision, or loading anew is cheaper. */
async function canCatchUp(source: Source, { snapshot, revision }: LoadedGroup, moment: Moment): Promise<boolean> {
  const { state } = source;
  if (!(await source.fetch((session) => isKnownRevision(session, state.groupId, revision)))) return false;
  const since = Math.min(revision.number, revisionAt(state, moment).number);
  const edits = await source.fetch((session) => countChangedNodes(session, state, since));
  return edits <= MOST_EDITS.always + MOST_EDITS.share * (snapshot.nodes.left.size + snapshot.nodes.right.size);
}

function* catchUp(group: LoadedGroup, changes: StoredChanges): Steps<LoadedGroup> {
  yield* applyChanges(group.snapshot, changes);
  recordChanges(group, changes);
  return group;
}
