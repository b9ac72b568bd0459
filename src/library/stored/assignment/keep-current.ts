import type { GroupNodes, IdPair, Side } from '../../../core/node-table.js';
import type { OnNote } from '../../../core/notes.js';
import type { Snapshot } from '../../../snapshot/snapshot.js';
import type { StandingPair } from '../../../store/assignment/run-input.js';
import type { AssignChoices } from '../../api/assignment.js';
import { capacitiesOf } from '../../assignment/capacities.js';
import { barrierTest, type RowPair } from '../../assignment/kept-pairs.js';
import { PairMap } from './pair-map.js';

interface Keeping {
  settings: AssignChoices;
  cells: GroupNodes | undefined;
  named: IdPair[];
  /** The best first. */
  standing: StandingPair[];
}

/** The named pairs, and then the standing ones that are still allowed, and for which those leave room. */
export function pairsToKeep(snapshot: Snapshot, keeping: Keeping, onNote: OnNote): IdPair[] {
  const { named } = keeping;
  const standing = keeping.standing.map(([left, right]): IdPair => [left, right]);
  if (standing.length === 0) return named;
  const sides: Side[] = ['left', snapshot.partnerSide('left')];
  const rowsOf = (pair: IdPair): RowPair | undefined => {
    const [left, right] = sides.map((side, end) => snapshot.nodes[side].rowOf(pair[end]));
    return left === undefined || right === undefined ? undefined : [left, right];
  };
  const room = roomOf(
    snapshot,
    keeping,
    standing.map(rowsOf).filter((rows) => rows !== undefined),
  );

  const isNamed = new PairMap<true>(snapshot.model.bipartite);
  for (const pair of named) {
    // Within one side, a named pair takes its nodes out of a trio too.
    const taken = !snapshot.model.bipartite ? 2 : isNamed.get(pair).length === 0 ? 1 : 0;
    rowsOf(pair)?.forEach((row, end) => (room[sides[end]][row] -= taken));
    isNamed.add(pair, true);
  }
  const barrierOf = barrierTest(snapshot);
  const others = standing.filter((pair) => isNamed.get(pair).length === 0);
  const kept = others.filter((pair) => {
    const rows = rowsOf(pair);
    if (!rows || rows.some((row, end) => room[sides[end]][row] <= 0)) return false;
    // `overrideRules` excuses the named pairs alone: nobody has chosen these.
    if (barrierOf(...rows)) return false;
    rows.forEach((row, end) => room[sides[end]][row]--);
    return true;
  });
  if (kept.length < others.length) {
    const message = `${others.length - kept.length} of the ${standing.length} standing pairs are not kept: they are no longer allowed, or have no place left.`;
    onNote({ level: 'warning', code: 'pairs-not-kept', message });
  }
  return [...named, ...kept];
}

/** Only a maximum that was given parts a pair. A default does not, since an even share falls when a partner joins. */
function roomOf(snapshot: Snapshot, { settings, cells }: Keeping, standing: RowPair[]): Record<Side, Int32Array> {
  const { leftMax, rightMax } = capacitiesOf(snapshot, settings, { cells });
  const loads = { left: new Int32Array(leftMax.length), right: new Int32Array(rightMax.length) };
  for (const [left, right] of standing) {
    loads.left[left]++;
    loads[snapshot.partnerSide('left')][right]++;
  }
  const raised = (side: Side, most: Int32Array): Int32Array => most.map((max, row) => Math.max(max, loads[side][row]));
  if (!snapshot.model.bipartite) return { left: leftMax.map((max, row) => max * loads.left[row]), right: rightMax };
  return {
    left: settings.leftMax === undefined ? raised('left', leftMax) : leftMax,
    right: settings.rightMax === undefined ? raised('right', rightMax) : rightMax,
  };
}
