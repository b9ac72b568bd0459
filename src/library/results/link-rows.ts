import { checkSheetRows } from '../../core/limit-errors.js';
import { giveWay } from '../../core/long-work/steps.js';
import { encodeRows, type ResultRow, type Rows } from '../../files/write/rows.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import type { FileOptions } from '../api/files.js';
import type { CallOptions } from '../api/input.js';
import type { ClusterRow, Clusters, LinkRow, Links } from '../api/linking.js';
import type { ShownNodes } from '../api/runs.js';
import { fileFormatOf } from '../arguments.js';
import { valuesAt } from '../plain-lists.js';
import { inCommon } from './in-common.js';
import { wantedColumns, withContacts } from './node-columns.js';
import { type PairColumn, pairColumns, type PairLayout, renameClashes } from './pair-columns.js';

const BATCH_ROWS = 100;

/** Links or clusters, and the nodes that they name. */
export interface ShownLinking {
  result: Links | Clusters;
  owners: ShownNodes;
  /** For clusters, `owners` again. */
  partners: ShownNodes;
  snapshot: Snapshot;
}

/** For `encodeRows`. */
export async function linkRows(shown: ShownLinking, layout: PairLayout): Promise<Rows> {
  const { result, owners, partners } = shown;
  if (result.kind === 'clusters') return rowsOf('Clusters', result.rows, await clusterColumns(owners, layout), layout);
  const links = result.rows.map((row) => ({
    ...row,
    owner: owners.table.rowOf(row.referenceId)!,
    partner: partners.table.rowOf(row.matchedReferenceId)!,
  }));
  return rowsOf('Links', links, await linkColumns(shown, layout), layout);
}

/** The bytes of a file of links or clusters. All that can be refused is refused before the first. */
export async function* linkBytes(shown: ShownLinking, options: FileOptions & CallOptions): AsyncGenerator<Uint8Array> {
  const format = fileFormatOf(options);
  const forPeople = format === 'xlsx';
  if (forPeople) checkSheetRows(shown.result.rows.length);
  yield* encodeRows(await linkRows(shown, { ...options, forPeople }), { ...options, format });
}

/** The result with the wanted columns of its nodes. */
export function withValues({ result, owners, partners }: ShownLinking, wanted: readonly string[]): Links | Clusters {
  const [ofOwner, ofPartner] = wantedColumns(wanted, [owners, partners]);
  const valuesOf = (id: string): Record<string, string> => valuesAt(ofOwner, owners.table.rowOf(id)!);
  if (result.kind === 'clusters')
    return { ...result, rows: result.rows.map((row) => ({ ...row, values: valuesOf(row.referenceId) })) };
  const rows = result.rows.map((row) => ({
    ...row,
    values: valuesOf(row.referenceId),
    matchedValues: valuesAt(ofPartner, partners.table.rowOf(row.matchedReferenceId)!),
  }));
  return { ...result, rows };
}

type PlacedLink = LinkRow & Record<'owner' | 'partner', number>;

function linkColumns(shown: ShownLinking, layout: PairLayout): Promise<PairColumn<PlacedLink>[]> {
  const common: PairColumn<PlacedLink> = {
    name: 'in_common',
    kind: 'prose',
    of: ({ owner, partner }) => inCommon(shown.snapshot, 'left', owner, Int32Array.of(partner))[0],
  };
  return pairColumns<PlacedLink>(shown, layout, {
    ownerId: (link) => link.referenceId,
    partnerId: (link) => link.matchedReferenceId,
    facts: [
      { name: 'compatibility_score', kind: 'score', of: (link) => link.score },
      { name: 'status', kind: 'value', of: (link) => link.status },
      ...(layout.forPeople ? [common] : []),
    ],
  });
}

async function clusterColumns(nodes: ShownNodes, layout: PairLayout): Promise<PairColumn<ClusterRow>[]> {
  const facts: PairColumn<ClusterRow>[] = [
    { name: 'reference_id', kind: 'id', of: (row) => row.referenceId },
    { name: 'cluster_id', kind: 'id', of: (row) => row.clusterId },
    { name: 'status', kind: 'value', of: (row) => row.status },
  ];
  if (layout.forPeople) facts.push({ name: 'near_cluster_id', kind: 'id', of: (row) => row.nearClusterId ?? '' });
  const [wanted] = wantedColumns(layout.with ?? [], [nodes]);
  const values = (layout.forPeople ? await withContacts(nodes, wanted) : wanted).map(
    (column): PairColumn<ClusterRow> => ({
      name: column.name,
      kind: 'value',
      of: (row) => column.cellAt(nodes.table.rowOf(row.referenceId)!),
    }),
  );
  renameClashes(values, facts);
  return [...facts, ...values];
}

function rowsOf<Row>(title: string, rows: Row[], columns: PairColumn<Row>[], { signal }: PairLayout): Rows {
  async function* batches(): AsyncGenerator<ResultRow[]> {
    for (let from = 0; from < rows.length; from += BATCH_ROWS) {
      yield rows.slice(from, from + BATCH_ROWS).map((row) => columns.map((column) => column.of(row)));
      await giveWay(signal);
    }
  }
  return { title, columns, batches: batches() };
}
