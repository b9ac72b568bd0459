import type { Assignment, AssignmentRow } from '../api/assignment.js';
import { byId } from './summary.js';

/** The same pairs by right node, in the order of `rightIds`. A right node's open places are those short of its minimum. */
export function rowsOfRightSide({ rows, summary }: Assignment, rightIds: readonly string[]): AssignmentRow[] {
  const byNode = new Map(rightIds.map((id) => [id, [] as AssignmentRow[]]));
  for (const row of rows) {
    const { referenceId, matchedReferenceId: id } = row;
    if (id !== null) byNode.get(id)!.push({ ...row, referenceId: id, matchedReferenceId: referenceId });
  }
  for (const own of byNode.values())
    own.sort((a, b) => b.score! - a.score! || byId(a.matchedReferenceId!, b.matchedReferenceId!));
  for (const { referenceId, minimum, partners, reason } of summary.unmetMinimums)
    for (let place = partners; place < minimum; place++)
      byNode.get(referenceId)!.push({ referenceId, matchedReferenceId: null, score: null, status: 'unplaced', reason });
  return [...byNode.values()].flat();
}
