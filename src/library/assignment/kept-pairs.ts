import { InputError } from '../../core/errors.js';
import type { IdPair, Side } from '../../core/node-table.js';
import type { OnNote } from '../../core/notes.js';
import type { GivenPairs } from '../../core/pairs.js';
import { BestList } from '../../scoring/best-list.js';
import { ruleLabels } from '../../scoring/explain.js';
import { testOf } from '../../scoring/scorer.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import type { NodeCapacities } from './capacities.js';
import { listOfFaults } from './faults.js';

export interface KeptPairs {
  /** A left id and a right id, spelt as the nodes spell them. A pair may repeat. */
  pairs: readonly IdPair[];
  /** Where a pair was written, such as `kept.csv, line 3`. */
  placeOf?: (index: number) => string;
}

/** Counts lines from the end, since the first may have been a header. */
export function placesIn({ file, lines }: Pick<GivenPairs, 'file' | 'lines'>, count: number): KeptPairs['placeOf'] {
  return lines && ((index) => `${file}, line ${lines.at(index - count)}`);
}

export type RowPair = readonly [number, number];

/** Gives what bars a left row from a partner's, as the end of a sentence, or nothing if they may be paired. */
export function barrierTest(snapshot: Snapshot): (left: number, right: number) => string | undefined {
  const [ofLeft, ofRight] = [snapshot.view('left'), snapshot.view(snapshot.partnerSide('left'))];
  const labels = ruleLabels(snapshot.model);
  const [forward, backward] = [ofLeft, ofRight].map(({ checks }) =>
    checks.map((check) => ({ label: labels[check.index], passes: testOf(check) })),
  );
  const list = new BestList(ofLeft, 1);
  return (left, right) => {
    if (!list.start(left).mayList(right)) return 'is excluded';
    const broken =
      forward.find(({ passes }) => !passes(left, right)) ?? backward.find(({ passes }) => !passes(right, left));
    return broken && `breaks the rule ${broken.label}`;
  };
}

/** The distinct kept pairs, as rows. Refuses all those that cannot stand at once. */
export function keptRows(snapshot: Snapshot, { pairs, placeOf }: KeptPairs, overridesRules = false): RowPair[] {
  if (pairs.length === 0) return [];
  const { nodes, model } = snapshot;
  const sides: Side[] = ['left', snapshot.partnerSide('left')];
  const barrierOf = barrierTest(snapshot);
  const [unknown, barred]: string[][] = [[], []];
  const distinct = new Map<string, RowPair>();
  pairs.forEach((pair, index) => {
    const named = `${placeOf?.(index) ?? `Kept pair ${index + 1}`}: ${JSON.stringify(pair)}`;
    const rows = sides.map((side, end) => nodes[side].rowOf(pair[end]) ?? -1);
    const lacking = rows.findIndex((row, end) => row < 0 || !nodes[sides[end]].isLive(row));
    const node = model.bipartite ? `${sides[lacking]} node` : 'node';
    if (lacking >= 0) return unknown.push(`${named} names ${JSON.stringify(pair[lacking])}, which is no ${node}.`);
    if (!model.bipartite && rows[0] === rows[1]) return unknown.push(`${named} pairs a node with itself.`);
    const [left, right] = model.bipartite ? rows : rows.sort((a, b) => a - b);
    const barrier = overridesRules ? undefined : barrierOf(left, right);
    return barrier ? barred.push(`${named} ${barrier}.`) : distinct.set(`${left} ${right}`, [left, right]);
  });
  if (unknown.length + barred.length === 0) return [...distinct.values()];
  throw new InputError({
    code: unknown.length > 0 ? 'bad-kept-pair' : 'kept-pair-barred',
    problem: listOfFaults([...unknown, ...barred], 'pairs cannot be kept'),
    fix: unknown.length > 0 ? 'Correct the ids, or remove the pair.' : 'Remove the pair, or override the rules.',
  });
}

/** Kept pairs stand even past a node's maximum, which their author may not have noticed. */
export function noteOverfullNodes(
  snapshot: Snapshot,
  kept: readonly RowPair[],
  capacities: NodeCapacities,
  onNote: OnNote,
): void {
  const most = { left: capacities.leftMax, right: capacities.rightMax };
  const loads = { left: new Int32Array(most.left.length), right: new Int32Array(most.right.length) };
  for (const [left, right] of kept) {
    loads.left[left]++;
    loads[snapshot.partnerSide('left')][right]++;
  }
  const overfull = snapshot.sides.flatMap((side) =>
    [...loads[side].keys()]
      .filter((row) => loads[side][row] > Math.max(0, most[side][row]))
      .map((row) => `${JSON.stringify(snapshot.nodes[side].ids[row])} has ${loads[side][row]} for ${most[side][row]}`),
  );
  if (overfull.length === 0) return;
  const shown = overfull.slice(0, 5).join(', ') + (overfull.length > 5 ? `, and ${overfull.length - 5} more` : '');
  const message = `The kept pairs give some nodes more partners than their maximum: ${shown}. They stand all the same.`;
  onNote({ level: 'warning', code: 'kept-over-capacity', message });
}
