// A file that `link` wrote, which a person may have corrected since.
import { cellText } from '../../core/cell.js';
import { resolveColumn } from '../../core/column-name.js';
import { InputError } from '../../core/errors.js';
import type { Table } from '../../core/table.js';
import { unguardFormula } from '../../files/csv-text.js';
import type { ClusterRow, LinkRow } from '../api/linking.js';

export type ReadLink = Pick<LinkRow, 'referenceId' | 'matchedReferenceId' | 'status'>;
export type ReadCluster = Pick<ClusterRow, 'referenceId' | 'clusterId'>;

/** Undefined for any other table, such as one of lists. */
export function kindOfResult({ columns }: Table): 'links' | 'clusters' | undefined {
  // Columns of the nodes may follow the result's own, under any name.
  const own = [...columns.keys()].find((name) => ['cluster_id', 'matched_reference_id'].includes(name));
  if (own === 'cluster_id') return 'clusters';
  return [...columns.keys()].find((name) => name === 'status' || name === 'rank') === 'status' && own
    ? 'links'
    : undefined;
}

export function clusterRowsOf(table: Table): ReadCluster[] {
  const seen = new Set<string>();
  return cellsOf(table, ['reference_id', 'cluster_id']).map(([referenceId, clusterId], row) => {
    if (seen.has(referenceId)) throw fault(`${placeOf(table, row)} has the id ${JSON.stringify(referenceId)} again.`);
    seen.add(referenceId);
    return { referenceId, clusterId };
  });
}

export function linkRowsOf(table: Table): ReadLink[] {
  return cellsOf(table, ['reference_id', 'matched_reference_id', 'status']).map(
    ([referenceId, matchedReferenceId, status], row) => {
      if (status === 'linked' || status === 'review') return { referenceId, matchedReferenceId, status };
      throw fault(`${placeOf(table, row)} has the status ${JSON.stringify(status)}, and not linked or review.`);
    },
  );
}

function cellsOf(table: Table, names: string[]): string[][] {
  const columns = names.map((name) => {
    const header = resolveColumn(name, table.columns.keys());
    if (header === undefined) throw fault(`${table.name} has no column "${name}".`);
    return table.columns.get(header)!;
  });
  return Array.from({ length: table.size }, (_, row) =>
    columns.map((column, at) => {
      if (column.codeAt(row) === 0) throw fault(`${placeOf(table, row)} has no ${names[at]}.`);
      return unguardFormula(cellText(column.get(row)));
    }),
  );
}

function placeOf(table: Table, row: number): string {
  return `${table.name}: line ${table.lineOf(row)}`;
}

function fault(problem: string): InputError {
  return new InputError({ code: 'not-links', problem, fix: 'Give a file of links or clusters as matchloom wrote it.' });
}
