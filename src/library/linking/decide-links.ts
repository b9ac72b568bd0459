import { InputError } from '../../core/errors.js';
import type { Evidence } from '../../link/evidence.js';
import { compareIds } from '../../link/names.js';
import { linkOneToOne, type RowLink } from '../../link/one-to-one.js';
import type { Records } from '../../link/records.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import { Scorer } from '../../scoring/scorer.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import type { LinkRow, Links } from '../api/linking.js';
import { listOfFaults } from '../assignment/faults.js';
import { barrierTest, type RowPair } from '../assignment/kept-pairs.js';

export function decideLinks(records: Records, evidence: Evidence, kept: RowPair[]): Links {
  const { nodes } = records.snapshot;
  const { linked, tied, nearMisses } = linkOneToOne(records, evidence);
  const scorer = new Scorer(records.snapshot.view('left'));
  const keptLinks = kept.map(([left, right]): RowLink => {
    scorer.score(left, Int32Array.of(right), 1);
    return { left, right, score: scorer.scores[0] / SCORE_UNIT };
  });
  const rowsOf = (links: RowLink[], status: LinkRow['status']): LinkRow[] =>
    links.map(({ left, right, score }) => ({
      referenceId: nodes.left.ids[left],
      matchedReferenceId: nodes.right.ids[right],
      score,
      status,
    }));
  const byIds = (a: LinkRow, b: LinkRow): number =>
    compareIds(a.referenceId, b.referenceId) || compareIds(a.matchedReferenceId, b.matchedReferenceId);
  return {
    kind: 'links',
    rows: [
      ...rowsOf(tied, 'review').sort((a, b) => b.score - a.score || byIds(a, b)),
      ...rowsOf(nearMisses, 'review'),
      ...rowsOf([...keptLinks, ...linked], 'linked').sort(byIds),
    ],
    summary: {
      leftRows: nodes.left.size,
      rightRows: nodes.right.size,
      linked: kept.length + linked.length,
      kept: kept.length,
      tied: tied.length,
      nearMisses: nearMisses.length,
    },
  };
}

/** Rules and exclusions hold even for a kept pair, and two sides stay one to one. */
export function checkKeptLinks(snapshot: Snapshot, kept: RowPair[]): void {
  if (kept.length === 0) return;
  const barrierOf = barrierTest(snapshot);
  const [lefts, rights] = [new Set<number>(), new Set<number>()];
  const barriers = kept.map(([left, right]) => {
    const isSecond = snapshot.model.bipartite && (lefts.has(left) || rights.has(right));
    lefts.add(left);
    rights.add(right);
    return isSecond ? 'gives a row a second link' : barrierOf(left, right);
  });
  refuseKept(snapshot, kept, barriers);
}

/** `faults` has, for each pair that cannot be kept, the end of a sentence. */
export function refuseKept(snapshot: Snapshot, kept: RowPair[], faults: (string | undefined)[]): void {
  const [left, right] = [snapshot.nodes.left, snapshot.nodes[snapshot.partnerSide('left')]];
  const sentences = kept.flatMap(([one, other], at) =>
    faults[at] ? `The kept pair ${JSON.stringify([left.ids[one], right.ids[other]])} ${faults[at]}.` : [],
  );
  if (sentences.length === 0) return;
  throw new InputError({
    code: 'kept-link-barred',
    problem: listOfFaults(sentences, 'pairs cannot be kept'),
    fix: 'Remove the pair, or the exclusion or rule that bars it.',
  });
}
