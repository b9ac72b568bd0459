import { inSlices } from '../core/long-work/steps.js';
import type { Side } from '../core/node-table.js';
import { fetchExclusions } from '../store/cycle/fetch-exclusions.js';
import type { Moment } from '../store/cycle/fetch-taken.js';
import type { LoadedGroup } from './loaded-group.js';
import type { Source } from './source.js';

/** Past this share of the lists, reading all exclusions in a row beats looking them up. */
const MOST_LOOKED_UP = 0.25;

/**
 * Gives a snapshot the exclusions of the lists that are about to be made: those of `owners`, by row, or else all. A group
 * may have many times more exclusions than nodes, so they are not kept with it.
 */
export async function loadExclusions(
  source: Source,
  { snapshot, keys }: Pick<LoadedGroup, 'snapshot' | 'keys'>,
  moment: Moment,
  owners?: Record<Side, Int32Array>,
): Promise<void> {
  const { left, right } = snapshot.nodes;
  const isFew = owners && owners.left.length + owners.right.length <= MOST_LOOKED_UP * (left.size + right.size);
  const matchedSide = snapshot.partnerSide('left');
  const naming = isFew
    ? { reference: keys.of('left', owners.left), matched: keys.of(matchedSide, owners[matchedSide]) }
    : undefined;
  const exclusions = await source.fetch((session) => fetchExclusions(session, source.state, moment, naming));
  await inSlices(snapshot.setExclusions(exclusions), source.signal);
}
