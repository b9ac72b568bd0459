import { InputError } from '../../core/errors.js';
import { wideHash } from '../../core/hash.js';
import type { IdPair } from '../../core/node-table.js';
import type { OnNote } from '../../core/notes.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import { barrierTest, type KeptPairs, type RowPair } from '../assignment/kept-pairs.js';

const FEWEST_PAIRS = 20;
/** More would take longer, and teach a few weights nothing new. */
const MOST_PAIRS = 2000;
const MOST_SHOWN = 3;

/** The pairs that can be learned from, as rows, shuffled by their ids. It tells of the others. */
export function knownRows(snapshot: Snapshot, { pairs, placeOf }: KeptPairs, onNote: OnNote): RowPair[] {
  const { bipartite } = snapshot.model;
  const [lefts, rights] = [snapshot.nodes.left, snapshot.nodes[snapshot.partnerSide('left')]];
  const barrierOf = barrierTest(snapshot);
  const [unknown, barred]: string[][] = [[], []];
  const usable = new Map<number, RowPair>();
  pairs.forEach((pair, index) => {
    const ids: IdPair = bipartite || pair[0] < pair[1] ? pair : [pair[1], pair[0]];
    const [left, right] = [lefts.rowOf(ids[0]), rights.rowOf(ids[1])];
    const named = `${JSON.stringify(pair)} (${placeOf?.(index) ?? `pair ${index + 1}`})`;
    if (left === undefined || right === undefined) unknown.push(named);
    else if (barrierOf(left, right)) barred.push(named);
    else usable.set(wideHash(ids.join('\0')), [left, right]);
  });
  const tell = (named: string[], why: string): void => {
    if (named.length === 0) return;
    const shown = named.slice(0, MOST_SHOWN).join(', ') + (named.length > MOST_SHOWN ? ', and more' : '');
    const message = `Leaving out ${named.length} of the ${pairs.length} pairs, ${why}: ${shown}.`;
    onNote({ level: 'warning', code: 'pairs-left-out', message });
  };
  tell(unknown, 'for an unknown id');
  tell(barred, 'which may not be listed');

  if (usable.size < FEWEST_PAIRS) {
    throw new InputError({
      code: 'too-few-pairs',
      problem: `Learning needs at least ${FEWEST_PAIRS} different pairs of known ids, and has ${usable.size}.`,
      fix: `Add ${FEWEST_PAIRS - usable.size} more. About 100 give most of the gain.`,
    });
  }
  return [...usable]
    .sort(([a], [b]) => a - b)
    .slice(0, MOST_PAIRS)
    .map(([, rows]) => rows);
}
