// From a snapshot to an assignment, for files and stored groups alike. The solver is in src/assign.
import { assign, type Decision } from '../../assign/assign.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import type { PricedOptions } from '../../search/priced-search.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import type { AssignChoices, Assignment, AssignmentRow } from '../api/assignment.js';
import type { CallOptions } from '../api/input.js';
import { ignoreNote } from '../arguments.js';
import { checkSettingsSuitSides } from './assign-settings.js';
import { capacitiesOf, type CapacitySource, noteUnusedCapacities } from './capacities.js';
import { type KeptPairs, keptRows, noteOverfullNodes } from './kept-pairs.js';
import { reasonFor } from './open-reasons.js';
import { byId, summaryOf } from './summary.js';
import { unmetMinimums } from './unmet-minimums.js';

export interface AssignmentInput extends CapacitySource {
  /** Its `keep`, `keepCurrent` and `round` are the caller's to act on. */
  settings: AssignChoices;
  kept?: KeptPairs;
}

/** The rows come in the order of the left nodes' rows. The snapshot must not be balanced. */
export async function decideAssignment(
  snapshot: Snapshot,
  { settings, kept: keptPairs = { pairs: [] }, ...source }: AssignmentInput,
  options: PricedOptions & CallOptions,
): Promise<Assignment> {
  const { onProgress, onNote = ignoreNote } = options;
  const { goal = 'total' } = settings;
  const { bipartite } = snapshot.model;
  checkSettingsSuitSides(settings, bipartite);
  const capacities = capacitiesOf(snapshot, settings, source);
  noteUnusedCapacities(snapshot, settings, source, onNote);
  const kept = keptRows(snapshot, keptPairs, settings.overrideRules);
  noteOverfullNodes(snapshot, kept, capacities, onNote);

  let searches = 0;
  const onSearch = (): void => onProgress?.({ stage: 'assign', done: searches++ });
  onSearch();
  const lefts = snapshot.nodes.left.liveCount;
  const decision = await assign(
    snapshot,
    {
      goal,
      maxOf: (side, row) => (side === 'left' ? capacities.leftMax[row] : Math.min(capacities.rightMax[row], lefts)),
      minOf: (row) => capacities.rightMin[row],
      kept,
      makesTrios: settings.odd === 'trio',
      triesRightMax: bipartite && goal !== 'stable' && typeof settings.rightMax !== 'string',
    },
    { ...options, onSearch },
  );
  const rows = rowsOf(snapshot, decision);
  const unmet = await unmetMinimums(snapshot, decision, capacities, goal, options);
  return { rows, summary: summaryOf(snapshot, decision, rows, { goal, evenShare: capacities.evenShare, unmet }) };
}

function rowsOf(snapshot: Snapshot, { pairs, open }: Decision): AssignmentRow[] {
  const [{ ids }, partners] = [snapshot.nodes.left, snapshot.nodes[snapshot.partnerSide('left')]];
  const byRow = ids.map((): AssignmentRow[] => []);
  const add = (row: number, partner: number, score: number, isKept: boolean): unknown =>
    byRow[row].push({
      referenceId: ids[row],
      matchedReferenceId: partners.ids[partner],
      score: score / SCORE_UNIT,
      status: isKept ? 'kept' : 'assigned',
      reason: null,
    });
  for (const { left, right, score, isKept } of pairs) {
    add(left, right, score, isKept);
    if (!snapshot.model.bipartite) add(right, left, score, isKept);
  }
  for (const rows of byRow)
    rows.sort((a, b) => b.score! - a.score! || byId(a.matchedReferenceId!, b.matchedReferenceId!));
  for (const { row, obstacles } of open) {
    const hasPartner = byRow[row].length > 0;
    for (const obstacle of obstacles) {
      const reason = reasonFor(obstacle, snapshot.model, hasPartner);
      byRow[row].push({ referenceId: ids[row], matchedReferenceId: null, score: null, status: 'unplaced', reason });
    }
  }
  return byRow.flat();
}
