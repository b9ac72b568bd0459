import { comparePartners } from '../lists/order.js';
import type { Steps } from '../core/long-work/steps.js';
import { mix } from '../core/hash.js';
import { sharedArray, sharedCopy } from '../snapshot/shared-array.js';
import type { SideView } from '../snapshot/side-view.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Column } from '../core/column.js';
import type { Side } from '../core/node-table.js';

export const NO_TWINS = -1;
const ROWS_A_STEP = 16_384;

/** Nodes of one side that the model cannot tell apart. Each such group is searched for, and scored, once. */
export interface Twins {
  /** One row for each group and for each node with no twin. Which one depends on ids alone. */
  readonly leaders: Int32Array;
  /** Each row's group, or `NO_TWINS`. */
  readonly groupOf: Int32Array;
  /** Group g is `rows[starts[g]]` up to `rows[starts[g + 1]]`, its leader first. */
  readonly starts: Int32Array;
  readonly rows: Int32Array;
}

export function leaderOf({ groupOf, starts, rows }: Twins, row: number): number {
  return groupOf[row] === NO_TWINS ? row : rows[starts[groupOf[row]]];
}

/** The row and its twins, their leader first. */
export function twinsOf({ groupOf, starts, rows }: Twins, row: number): Int32Array {
  return groupOf[row] === NO_TWINS ? Int32Array.of(row) : rows.subarray(starts[groupOf[row]], starts[groupOf[row] + 1]);
}

type Coded = Pick<Column, 'codeAt'>;

/** With `partnersOf`, among that view's partners alone, whom their prices tell apart too. */
export function* findTwins(snapshot: Snapshot, side: Side, partnersOf?: SideView): Steps<Twins> {
  const { size } = snapshot.nodes[side];
  const live = partnersOf?.livePartners ?? snapshot.nodes[side].liveRows();
  const prices = partnersOf?.prices?.of;
  const columns: Coded[] = [
    ...snapshot.usedColumns(side),
    ...(prices ? [{ codeAt: (row: number) => prices[row] }] : []),
  ];
  const firstAlike = yield* findFirstAlike(columns, live, size);
  const sizes = new Int32Array(size);
  for (const row of live) sizes[firstAlike[row]]++;

  yield;
  const groupOf = sharedArray(Int32Array, size).fill(NO_TWINS);
  const ends = [0];
  for (const row of live) if (sizes[row] > 1) groupOf[row] = ends.push(ends.at(-1)! + sizes[row]) - 2;
  const starts = sharedCopy(Int32Array, ends);
  const rows = sharedArray(Int32Array, ends.at(-1)!);
  const { ownerHashes } = snapshot.view(side);
  for (const row of live) {
    const group = (groupOf[row] = groupOf[firstAlike[row]]);
    if (group === NO_TWINS) continue;
    const [first, at] = [starts[group], ends[group]++];
    rows[at] = row;
    if (comparePartners(ownerHashes, row, rows[first]) < 0) [rows[first], rows[at]] = [row, rows[first]];
  }
  yield;
  const leaders = live.filter((row) => groupOf[row] === NO_TWINS || rows[starts[groupOf[row]]] === row);
  return { leaders: sharedCopy(Int32Array, leaders), groupOf, starts, rows };
}

/** For each row, the first one with the same cells. */
export function* findFirstAlike(columns: readonly Coded[], rows: Int32Array, size: number): Steps<Int32Array> {
  const hashes = new Int32Array(size);
  for (const column of columns) yield hashInto(hashes, column);

  const mask = 2 ** Math.ceil(Math.log2(2 * rows.length + 2)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  const areAlike = (a: number, b: number): boolean =>
    hashes[a] === hashes[b] && columns.every((column) => column.codeAt(a) === column.codeAt(b));
  const firstAlike = new Int32Array(size);
  const place = (row: number): void => {
    let slot = hashes[row] & mask;
    while (slots[slot] >= 0 && !areAlike(slots[slot], row)) slot = (slot + 1) & mask;
    if (slots[slot] < 0) slots[slot] = row;
    firstAlike[row] = slots[slot];
  };
  for (let from = 0; from < rows.length; from += ROWS_A_STEP)
    yield rows.subarray(from, from + ROWS_A_STEP).forEach(place);
  return firstAlike;
}

function hashInto(hashes: Int32Array, column: Coded): void {
  for (let row = 0; row < hashes.length; row++) hashes[row] = mix(hashes[row] + column.codeAt(row) + 1);
}
