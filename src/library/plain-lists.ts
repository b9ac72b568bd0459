import { cellText } from '../core/cell.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import type { Match, MatchList } from './api/lists.js';
import type { ListStream } from './api/runs.js';
import { type NodeColumn, wantedColumns } from './results/node-columns.js';

function plainMatches(ids: readonly string[], partners: Int32Array, scores: Int32Array): Match[] {
  return Array.from(partners, (partner, index) => ({
    referenceId: ids[partner],
    score: scores[index] / SCORE_UNIT,
    rank: index + 1,
  }));
}

/** The lists of a stream as objects. Closes the stream, also when the reader stops early. */
export async function* plainLists(stream: ListStream, wanted?: readonly string[]): AsyncGenerator<MatchList> {
  try {
    const [ofOwner, ofPartner] = wantedColumns(wanted ?? [], [stream.owners, stream.partners]);
    for await (const { owners, offsets, partners, scores } of stream.chunks) {
      for (let index = 0; index < owners.length; index++) {
        const [start, end] = [offsets[index], offsets[index + 1]];
        const matches = plainMatches(stream.partnerIds, partners.subarray(start, end), scores.subarray(start, end));
        if (wanted) for (const [i, match] of matches.entries()) match.values = valuesAt(ofPartner, partners[start + i]);
        const referenceId = stream.ownerIds[owners[index]];
        yield { referenceId, ...(wanted && { values: valuesAt(ofOwner, owners[index]) }), matches };
      }
    }
  } finally {
    await stream.close();
  }
}

export function valuesAt(columns: NodeColumn[], row: number): Record<string, string> {
  return Object.fromEntries(columns.map((column) => [column.name, cellText(column.cellAt(row))]));
}
