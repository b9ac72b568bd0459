import { giveWay } from '../../core/long-work/steps.js';
import type { ResultColumn, ResultRow, Rows } from '../../files/write/rows.js';
import { type ListChunk, SCORE_UNIT } from '../../lists/chunk.js';
import type { ListStream } from '../api/runs.js';
import { type NodeColumn, wantedColumns, withContacts } from './node-columns.js';

const BATCH_ROWS = 500;
const BATCH_LENGTH = 2 ** 20;

/** Further columns, each a number from 0 to 1 for each entry of a chunk. */
export interface ExtraColumns {
  names: readonly string[];
  valuesOf(chunk: ListChunk): Float64Array[];
}

export interface ListLayout {
  with?: readonly string[];
  extra?: ExtraColumns;
  /** Puts names and addresses beside the ids, and adds what each pair has in common. */
  forPeople?: boolean;
  signal?: AbortSignal;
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

type ListColumn = ResultColumn & { of(entry: Entry): ResultRow[number] };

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

/** Programs find the four usual columns first. People find each name beside its id. */
async function listColumns(
  lists: ListStream,
  { with: wanted = [], extra, forPeople }: ListLayout,
): Promise<ListColumn[]> {
  let [ofOwner, ofPartner] = wantedColumns(wanted, [lists.owners, lists.partners]);
  if (forPeople)
    [ofOwner, ofPartner] = [await withContacts(lists.owners, ofOwner), await withContacts(lists.partners, ofPartner)];
  const valuesOf = (end: 'owner' | 'partner', prefix: string, columns: NodeColumn[]): ListColumn[] =>
    columns.map((column) => ({ name: prefix + column.name, kind: 'value', of: (entry) => column.cellAt(entry[end]) }));
  const [own, matched] = [valuesOf('owner', '', ofOwner), valuesOf('partner', 'matched_', ofPartner)];

  const id: ListColumn = { name: 'reference_id', kind: 'id', of: ({ owner }) => lists.ownerIds[owner] };
  const matchedId: ListColumn = {
    name: 'matched_reference_id',
    kind: 'id',
    of: ({ partner }) => lists.partnerIds[partner],
  };
  const score: ListColumn = { name: 'compatibility_score', kind: 'score', of: (entry) => entry.score };
  const rank: ListColumn = { name: 'rank', kind: 'count', of: (entry) => entry.rank };
  const common: ListColumn = { name: 'in_common', kind: 'prose', of: (entry) => entry.common };
  const extras = (extra?.names ?? []).map((name, i): ListColumn => ({
    name,
    kind: 'score',
    of: (entry) => entry.extras[i],
  }));

  // A node's own column may be called `rank` too.
  const taken = new Set([id, matchedId, score, rank, common, ...extras].map(({ name }) => name));
  for (const column of [...own, ...matched]) {
    const { name } = column;
    for (let copy = 2; taken.has(column.name); copy++) column.name = `${name} (${copy})`;
    taken.add(column.name);
  }
  if (forPeople) return [id, ...own, matchedId, ...matched, score, rank, common, ...extras];
  const paired = wanted.flatMap((name) => [
    own[ofOwner.findIndex(isCalled(name))],
    matched[ofPartner.findIndex(isCalled(name))],
  ]);
  return [id, matchedId, score, rank, ...new Set(paired.filter(Boolean)), ...extras];
}

function isCalled(name: string): (column: NodeColumn) => boolean {
  return (column) => column.name === name;
}
