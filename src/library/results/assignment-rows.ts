import { checkSheetRows } from '../../core/limit-errors.js';
import { giveWay } from '../../core/long-work/steps.js';
import { encodeRows, type ResultRow, type Rows } from '../../files/write/rows.js';
import { SCORE_UNIT } from '../../lists/chunk.js';
import type { AssignmentRow } from '../api/assignment.js';
import type { FileOptions } from '../api/files.js';
import type { CallOptions } from '../api/input.js';
import type { ShownNodes } from '../api/runs.js';
import { fileFormatOf } from '../arguments.js';
import { valuesAt } from '../plain-lists.js';
import { wantedColumns } from './node-columns.js';
import { type PairColumn, pairColumns, type PairLayout } from './pair-columns.js';

const BATCH_ROWS = 100;

/** An assignment's rows, and the nodes that they name. The tables need values only in the columns that are to be shown. */
export interface ShownAssignment {
  rows: readonly AssignmentRow[];
  owners: ShownNodes;
  /** In a symmetric group, `owners` again. */
  partners: ShownNodes;
  /** What a node has in common with each of its partners, by their rows in those tables. */
  inCommon?: (owner: number, partners: Int32Array) => string[];
  /** Further columns: a pair's similarity in each field. */
  similarities?: { names: readonly string[]; of(owner: number, partner: number): number[] };
}

type Place = AssignmentRow & { owner: number | undefined; partner: number | undefined; similarities?: number[] };

/** A row for each place, for `encodeRows`. */
export async function assignmentRows(shown: ShownAssignment, layout: PairLayout): Promise<Rows> {
  const { rows, inCommon } = shown;
  const common: PairColumn<Place> = {
    name: 'in_common',
    kind: 'prose',
    of: ({ owner, partner }) =>
      owner === undefined || partner === undefined ? '' : inCommon!(owner, Int32Array.of(partner))[0],
  };
  const columns = await pairColumns<Place>(shown, layout, {
    ownerId: (place) => place.referenceId,
    partnerId: (place) => place.matchedReferenceId ?? '',
    facts: [
      { name: 'compatibility_score', kind: 'score', of: (place) => place.score ?? '' },
      { name: 'status', kind: 'value', of: (place) => place.status },
      { name: 'reason', kind: 'prose', of: (place) => place.reason ?? '' },
      ...(layout.forPeople && inCommon ? [common] : []),
    ],
    extras: shown.similarities?.names.map((name, i) => ({
      name,
      kind: 'score',
      of: ({ similarities }) => (similarities ? Math.round(similarities[i] * SCORE_UNIT) / SCORE_UNIT : ''),
    })),
  });

  async function* batches(): AsyncGenerator<ResultRow[]> {
    for (let from = 0; from < rows.length; from += BATCH_ROWS) {
      const places = rows.slice(from, from + BATCH_ROWS).map((row) => placeOf(row, shown));
      yield places.map((place) => columns.map((column) => column.of(place)));
      await giveWay(layout.signal);
    }
  }
  return { title: 'Assignment', columns, batches: batches() };
}

/** The bytes of a file of an assignment. All that can be refused is refused before the first. */
export async function* assignmentBytes(
  shown: ShownAssignment,
  options: FileOptions & CallOptions,
): AsyncGenerator<Uint8Array> {
  const format = fileFormatOf(options);
  const forPeople = format === 'xlsx';
  if (forPeople) checkSheetRows(shown.rows.length);
  yield* encodeRows(await assignmentRows(shown, { ...options, forPeople }), { ...options, format });
}

/** The rows with the wanted columns of their nodes. */
export function withValues(shown: ShownAssignment, wanted: readonly string[]): AssignmentRow[] {
  const [ofOwner, ofPartner] = wantedColumns(wanted, [shown.owners, shown.partners]);
  return shown.rows.map((row) => {
    const { owner, partner } = placeOf(row, shown);
    return {
      ...row,
      ...(owner !== undefined && { values: valuesAt(ofOwner, owner) }),
      ...(partner !== undefined && { matchedValues: valuesAt(ofPartner, partner) }),
    };
  });
}

function placeOf(row: AssignmentRow, { owners, partners, similarities }: ShownAssignment): Place {
  const owner = owners.table.rowOf(row.referenceId);
  const partner = row.matchedReferenceId === null ? undefined : partners.table.rowOf(row.matchedReferenceId);
  if (owner === undefined || partner === undefined) return { ...row, owner, partner };
  return { ...row, owner, partner, similarities: similarities?.of(owner, partner) };
}
