// The order of the columns of any result that is made of pairs.
import type { ResultColumn, ResultRow } from '../../files/write/rows.js';
import type { ShownNodes } from '../api/runs.js';
import { type NodeColumn, wantedColumns, withContacts } from './node-columns.js';

export interface PairLayout {
  with?: readonly string[];
  /** Puts names and addresses beside the ids, and adds what each pair has in common. */
  forPeople?: boolean;
  signal?: AbortSignal;
}

export type PairColumn<Pair> = ResultColumn & { of(pair: Pair): ResultRow[number] };

interface OwnColumns<Pair> {
  ownerId: (pair: Pair) => string;
  partnerId: (pair: Pair) => string;
  /** Those that the result always has, such as the score. */
  facts: PairColumn<Pair>[];
  /** Those that come last. */
  extras?: PairColumn<Pair>[];
}

/** Programs find the usual columns first. People find each name beside its id. A pair's ends are rows of their tables. */
export async function pairColumns<Pair extends Record<'owner' | 'partner', number | undefined>>(
  { owners, partners }: Record<'owners' | 'partners', ShownNodes>,
  { with: wanted = [], forPeople }: PairLayout,
  { ownerId, partnerId, facts, extras = [] }: OwnColumns<Pair>,
): Promise<PairColumn<Pair>[]> {
  let [ofOwner, ofPartner] = wantedColumns(wanted, [owners, partners]);
  if (forPeople) [ofOwner, ofPartner] = [await withContacts(owners, ofOwner), await withContacts(partners, ofPartner)];
  const valuesOf = (end: 'owner' | 'partner', prefix: string, columns: NodeColumn[]): PairColumn<Pair>[] =>
    columns.map((column) => ({
      name: prefix + column.name,
      kind: 'value',
      of: (pair) => (pair[end] === undefined ? '' : column.cellAt(pair[end])),
    }));
  const [own, matched] = [valuesOf('owner', '', ofOwner), valuesOf('partner', 'matched_', ofPartner)];
  const id: PairColumn<Pair> = { name: 'reference_id', kind: 'id', of: ownerId };
  const matchedId: PairColumn<Pair> = { name: 'matched_reference_id', kind: 'id', of: partnerId };

  renameClashes([...own, ...matched], [id, matchedId, ...facts, ...extras]);
  if (forPeople) return [id, ...own, matchedId, ...matched, ...facts, ...extras];
  const paired = wanted.flatMap((name) => [
    own[ofOwner.findIndex((column) => column.name === name)],
    matched[ofPartner.findIndex((column) => column.name === name)],
  ]);
  return [id, matchedId, ...facts, ...new Set(paired.filter(Boolean)), ...extras];
}

/** A node's own column may be called `rank` or `status` too. */
export function renameClashes(ofNodes: ResultColumn[], ofResult: ResultColumn[]): void {
  const taken = new Set(ofResult.map(({ name }) => name));
  for (const column of ofNodes) {
    const { name } = column;
    for (let copy = 2; taken.has(column.name); copy++) column.name = `${name} (${copy})`;
    taken.add(column.name);
  }
}
