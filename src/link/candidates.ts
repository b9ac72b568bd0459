import type { Side } from '../core/node-table.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { type PricedOptions, PricedSearch } from '../search/priced-search.js';
import { withWishesBothWays } from '../snapshot/side-view.js';
import type { Records } from './records.js';

const LIST_LENGTH = 10;
/** A record's best pair is judged against its next few. */
const FEWEST_PAIRS = 4;

/** Pairs of records: `from[i]` with `to[i]`. `from` is the lesser, and so the left one. */
export interface Pairs {
  from: Int32Array;
  to: Int32Array;
}

/** Sorted by `from`, then by `to`. */
export interface Candidates extends Pairs {
  /** From 0 to 1. */
  scores: Float64Array;
}

/** The pairs worth judging: each record's best partners. Of two sides, the smaller is searched only where it has few. */
export async function findCandidates(records: Records, options: PricedOptions): Promise<Candidates> {
  const { snapshot, count, lefts } = records;
  const search = new PricedSearch(snapshot, options);
  const found = Array.from({ length: count }, (): number[] => []);
  const pairsOf = new Int32Array(count);
  const addLists = async (side: Side): Promise<void> => {
    const partnerSide = snapshot.partnerSide(side);
    const view = { ...withWishesBothWays(snapshot.view(side)), livePartners: records.rowsOf(partnerSide).sort() };
    const owners = records.rowsOf(side).filter((row) => pairsOf[records.at[side][row]] < FEWEST_PAIRS);
    for await (const chunk of search.lists({ view, owners: owners.sort(), depth: LIST_LENGTH })) {
      chunk.owners.forEach((row, list) => {
        const owner = records.at[side][row];
        for (let at = chunk.offsets[list]; at < chunk.offsets[list + 1]; at++) {
          const partner = records.at[partnerSide][chunk.partners[at]];
          found[Math.min(owner, partner)].push(Math.max(owner, partner) * (SCORE_UNIT + 1) + chunk.scores[at]);
          pairsOf[partner]++;
        }
      });
    }
  };
  try {
    for (const side of count - lefts > lefts ? snapshot.sides.toReversed() : snapshot.sides) await addLists(side);
  } finally {
    await search.close();
  }
  return withoutRepeats(found);
}

/** Each entry packs a partner and a score. */
function withoutRepeats(found: number[][]): Candidates {
  const most = found.reduce((sum, { length }) => sum + length, 0);
  const [from, to, scores] = [new Int32Array(most), new Int32Array(most), new Float64Array(most)];
  let count = 0;
  found.forEach((entries, record) => {
    for (const entry of entries.sort((a, b) => a - b)) {
      const partner = Math.floor(entry / (SCORE_UNIT + 1));
      if (count > 0 && from[count - 1] === record && to[count - 1] === partner) continue;
      from[count] = record;
      to[count] = partner;
      scores[count++] = (entry % (SCORE_UNIT + 1)) / SCORE_UNIT;
    }
  });
  return { from: from.slice(0, count), to: to.slice(0, count), scores: scores.slice(0, count) };
}
