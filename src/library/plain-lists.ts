import { SCORE_UNIT } from '../lists/chunk.js';
import type { Match, MatchList } from './api/lists.js';
import type { ListStream } from './api/runs.js';

function plainMatches(ids: readonly string[], partners: Int32Array, scores: Int32Array): Match[] {
  return Array.from(partners, (partner, index) => ({
    referenceId: ids[partner],
    score: scores[index] / SCORE_UNIT,
    rank: index + 1,
  }));
}

/** The lists of a stream as objects. Closes the stream, also when the reader stops early. */
export async function* plainLists(stream: ListStream): AsyncGenerator<MatchList> {
  try {
    for await (const { owners, offsets, partners, scores } of stream.chunks) {
      for (let index = 0; index < owners.length; index++) {
        const [start, end] = [offsets[index], offsets[index + 1]];
        yield {
          referenceId: stream.ownerIds[owners[index]],
          matches: plainMatches(stream.partnerIds, partners.subarray(start, end), scores.subarray(start, end)),
        };
      }
    }
  } finally {
    await stream.close();
  }
}
