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
  const names = [...columns.keys()];
  if (!columns.has('matched_reference_id')) return columns.has('cluster_id') ? 'clusters' : undefined;
  // A node's own column may be called `status` or `rank` too, but the result's follows the score.
  const afterScore = names.slice(names.indexOf('compatibility_score') + 1);
  return afterScore.find((name) => name === 'status' || name === 'rank') === 'status' ? 'links' : undefined;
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
