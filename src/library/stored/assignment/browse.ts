import { InputError } from '../../../core/errors.js';
import { cellsFromJson } from '../../../core/json-cells.js';
import { mendText } from '../../../core/mend-text.js';
import { type IdPair, NodeTable, type Side } from '../../../core/node-table.js';
import { capacityColumns as likelyMaximums } from '../../../model/inference/capacity-column.js';
import type { FittedModel } from '../../../model/fitted-model.js';
import { MODEL_DEFAULTS } from '../../../model/model.js';
import { findCurrent, markNamed, readFigures, readIds, readPlaces } from '../../../store/assignment/browse.js';
import { readRunFit } from '../../../store/assignment/read.js';
import { findRun } from '../../../store/assignment/runs.js';
import { reasonsBarring } from '../../../store/exclusions.js';
import { getGroup } from '../../../store/groups.js';
import { readNodePage } from '../../../store/read-nodes.js';
import { blankTest } from '../../../values/blank.js';
import { readCapacity } from '../../../values/capacity.js';
import type { Page } from '../../api/input.js';
import type { AssignedFilter, AssignedNode, AssignmentFigures, CapacityColumn } from '../../api/views.js';
import { causesByReason } from '../../assignment/open-reasons.js';
import { checkedId } from '../../checked-id.js';
import type { Target } from '../context.js';
import { readPage } from '../paging.js';
import { readGroup } from '../read-group.js';
import { alreadyRunning } from './assignment-jobs.js';
import { noAssignment } from './read.js';

const SAMPLE_NODES = 200;
const MOST_FORBIDDEN = 5;

export function assignmentFigures(target: Target): Promise<AssignmentFigures | undefined> {
  return readGroup(target, async (session, group) => {
    const run = await findCurrent(session, group.id);
    return run && readFigures(session, run);
  });
}

export function assignedNodes(
  target: Target,
  { side, find, only, ...page }: AssignedFilter,
): Promise<Page<AssignedNode>> {
  return readGroup(target, async (session, group) => {
    const run = await findCurrent(session, group.id);
    if (!run) throw noAssignment(group);
    const { items: ids, next } = await readPage<string>(page, String, async (range) => {
      if (only) return readIds(session, run, only, range);
      const nodes = await readNodePage(session, group.id, { ...range, side, find: find && mendText(find) });
      return nodes.map(({ referenceId }) => referenceId);
    });
    const barred = await reasonsBarring(session, { groupId: group.id, side, bipartite: run.bipartite }, ids);
    const forbiddenTo = (id: string): string[] =>
      [...new Set(barred.flatMap(({ owner, partner, reason }) => (owner === id && reason === '' ? [partner] : [])))]
        .sort()
        .slice(0, MOST_FORBIDDEN);
    const nodes = await readPlaces(session, run, side, ids);
    const hasReasons = nodes.some((node) => reasonsOf(node).length > 0);
    const fit = hasReasons ? await readRunFit(session, run.id) : null;
    const known = fit === null ? undefined : causesByReason(JSON.parse(fit) as FittedModel);
    const items = nodes.map((node) => ({
      ...node,
      causes: Object.fromEntries(reasonsOf(node).map((reason) => [reason, known?.get(reason)])),
      forbidden: forbiddenTo(node.id),
    }));
    return { items, next };
  });
}

function reasonsOf({ places }: Pick<AssignedNode, 'places'>): string[] {
  return places.flatMap(({ reason }) => reason ?? []);
}

export function setKept({ database, name }: Target, [left, right]: IdPair, isKept: boolean): Promise<void> {
  return database.transaction(async (session) => {
    const group = await getGroup(session, name);
    const run = await findCurrent(session, group.id);
    if (!run) throw noAssignment(group);
    // A run that has begun would replace the mark without having seen it.
    if ((await findRun(session, group.id))?.status === 'running') throw alreadyRunning();
    if (await markNamed(session, run, [checkedId(left), checkedId(right)], isKept)) return;
    throw new InputError({
      code: 'bad-kept-pair',
      problem: `${JSON.stringify(left)} and ${JSON.stringify(right)} are no pair of the current assignment.`,
      fix: 'It may have been made again. Look at it as it stands.',
    });
  });
}

/** Most cells are enough, so that a column with a slip in it is offered, and the run can name the slip. */
export async function capacityColumns({ database, name }: Target, side: Side): Promise<CapacityColumn[]> {
  const group = await getGroup(database, name);
  const { missing = MODEL_DEFAULTS.missing } = group.model;
  const [sample, isBlank] = [new NodeTable(), blankTest(missing)];
  for (const { referenceId, metadataJson } of await readNodePage(database, group.id, { side, limit: SAMPLE_NODES }))
    sample.put(referenceId, cellsFromJson(metadataJson));
  const likely = likelyMaximums(sample.columns, missing);
  return [...sample.columns].flatMap(([column, values]) => {
    const cells = Array.from(sample.liveRows(), (row) => values.get(row)).filter((cell) => !isBlank(cell));
    const counts = cells.filter((cell) => readCapacity(cell, 'max') >= 0 || readCapacity(cell, 'min') >= 0);
    return counts.length > cells.length / 2 ? [{ name: column, seemsMaximum: likely.includes(column) }] : [];
  });
}
