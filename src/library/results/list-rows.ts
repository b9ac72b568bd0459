import { giveWay } from '../../core/long-work/steps.js';
import type { ResultRow, Rows } from '../../files/write/rows.js';
import { type ListChunk, SCORE_UNIT } from '../../lists/chunk.js';
import type { ListStream } from '../api/runs.js';
import { type PairColumn, pairColumns, type PairLayout } from './pair-columns.js';

const BATCH_ROWS = 500;
const BATCH_LENGTH = 2 ** 20;

/** Further columns, each a number from 0 to 1 for each entry of a chunk. */
export interface ExtraColumns {
  names: readonly string[];
  valuesOf(chunk: ListChunk): Float64Array[];
}

export interface ListLayout extends PairLayout {
  extra?: ExtraColumns;
}

/** One pair of a list. */
interface Entry {
  owner: number;
  partner: number;
  score: number;
  rank: number;
  extras: number[];
  common: string;
}

/** A row for each entry of each list. */
export async function listRows(lists: ListStream, layout: ListLayout): Promise<Rows> {
  const { extra, forPeople, signal } = layout;
  const columns = await listColumns(lists, layout);
  const inCommon = forPeople ? await lists.inCommon() : undefined;

  async function* batches(): AsyncGenerator<ResultRow[]> {
    let [batch, length] = [[] as ResultRow[], 0];
    for await (const chunk of lists.chunks) {
      const extras = extra?.valuesOf(chunk) ?? [];
      for (const [list, owner] of chunk.owners.entries()) {
        const first = chunk.offsets[list];
        const partners = chunk.partners.subarray(first, chunk.offsets[list + 1]);
        const common = inCommon?.(owner, partners);
        for (const [i, partner] of partners.entries()) {
          const similarities = extras.map((values) => Math.round(values[first + i] * SCORE_UNIT) / SCORE_UNIT);
          const entry = {
            owner,
            partner,
            score: chunk.scores[first + i] / SCORE_UNIT,
            rank: i + 1,
            extras: similarities,
            common: common?.[i] ?? '',
          };
          const row = columns.map((column) => column.of(entry));
          for (const cell of row)
            length += typeof cell === 'object' ? cell.json.length : typeof cell === 'string' ? cell.length : 0;
          if (batch.push(row) < BATCH_ROWS && length < BATCH_LENGTH) continue;
          yield batch;
          [batch, length] = [[], 0];
          await giveWay(signal);
        }
      }
    }
    if (batch.length > 0) yield batch;
  }
  return { title: 'Matches', columns, batches: batches() };
}

function listColumns(lists: ListStream, layout: ListLayout): Promise<PairColumn<Entry>[]> {
  const common: PairColumn<Entry> = { name: 'in_common', kind: 'prose', of: (entry) => entry.common };
  return pairColumns<Entry>(lists, layout, {
    ownerId: ({ owner }) => lists.ownerIds[owner],
    partnerId: ({ partner }) => lists.partnerIds[partner],
    facts: [
      { name: 'compatibility_score', kind: 'score', of: (entry) => entry.score },
      { name: 'rank', kind: 'count', of: (entry) => entry.rank },
      ...(layout.forPeople ? [common] : []),
    ],
    extras: layout.extra?.names.map((name, i) => ({ name, kind: 'score', of: (entry) => entry.extras[i] })),
  });
}
