// An earlier table and its clusters, laid behind the rows of today's.
import { resolveColumn } from '../../core/column-name.js';
import { InputError } from '../../core/errors.js';
import { type GroupNodes, NodeTable } from '../../core/node-table.js';
import { readTable } from '../../files/read/read-table.js';
import { compareIds, type Earlier } from '../../link/names.js';
import type { ClusterRow, LinkOptions } from '../api/linking.js';
import { type ReadInput, readInput } from '../fit-input.js';
import { isFile } from '../sources.js';
import { clusterRowsOf } from './read-result.js';

export interface Previous extends Earlier {
  /** Today's rows, and then the earlier ones. */
  nodes: GroupNodes;
  /** By row, for the earlier ones. */
  nameOf: Map<number, string>;
  /** The rows of each earlier cluster, in the order of their ids. */
  clusters: number[][];
  /** Those that only today's table has, and those that only the earlier one has. */
  newColumns: string[];
  lostColumns: string[];
}

type Given = NonNullable<LinkOptions['previous']>;

export async function readPrevious(given: Given, today: ReadInput, options: LinkOptions): Promise<Previous> {
  if (today.bipartite || given.rows === undefined || given.clusters === undefined) {
    throw new InputError({
      code: 'bad-argument',
      problem: today.bipartite
        ? 'Only the clusters of one table can be carried on, but there are two sides.'
        : 'The earlier run is incomplete.',
      fix: 'Give one table, with the earlier table and its clusters.',
    });
  }
  const { nodes, parts } = await readInput({ ...options, left: given.rows });
  const [own, earlier, file] = [today.nodes.left, nodes.left, parts[0].table.name];
  const names = new Map((await readClusters(given.clusters, options)).map((row) => [row.referenceId, row.clusterId]));
  const lacking = earlier.ids.filter((id) => !names.has(id));
  if (lacking.length > 0) {
    throw new InputError({
      code: 'previous-differs',
      problem: `The earlier clusters lack ${lacking.length} of the ${earlier.size} rows of ${file}, such as ${JSON.stringify(lacking[0])}.`,
      fix: 'Give the earlier table, and then the whole result that linking it gave.',
    });
  }
  const stranger = [...names.keys()].find((id) => earlier.rowOf(id) === undefined);
  if (stranger !== undefined) {
    throw new InputError({
      code: 'previous-differs',
      problem: `The earlier clusters hold ids that ${file} lacks, such as ${JSON.stringify(stranger)}.`,
      fix: 'Give the result that linking this very table gave. If rows were deleted from it since, delete them from both.',
    });
  }
  const headers = new Map([...earlier.columns.keys()].map((name) => [name, resolveColumn(name, own.columns.keys())]));
  if (![...headers.values()].some(Boolean)) {
    throw new InputError({
      code: 'previous-differs',
      problem: `${file} shares no column with ${today.parts[0].table.name}.`,
      fix: 'Give both the same headers.',
    });
  }

  const all = new NodeTable();
  for (const name of own.columns.keys()) all.column(name);
  own.ids.forEach((id, row) => all.append(id, own.cellsOf(row)));
  const [nameOf, clusters] = [new Map<number, string>(), new Map<string, number[]>()];
  for (const id of earlier.ids.toSorted(compareIds)) {
    const cells = [...earlier.cellsOf(earlier.rowOf(id)!)].filter(([name]) => headers.get(name));
    // No id holds a NUL, so this is none of today's.
    const row = all.append(
      `\0${id}`,
      cells.map(([name, cell]) => [headers.get(name)!, cell]),
    );
    const name = names.get(id)!;
    nameOf.set(row, name);
    if (!clusters.get(name)?.push(row)) clusters.set(name, [row]);
  }
  return {
    nodes: { ...today.nodes, left: all },
    nameOf,
    clusters: [...clusters.values()],
    names: new Set(names.values()),
    reusesIds: own.ids.some((id) => names.has(id)),
    newColumns: [...own.columns.keys()].filter((name) => ![...headers.values()].includes(name)),
    lostColumns: [...headers.keys()].filter((name) => !headers.get(name)),
  };
}

/** A renamed column would count as blank in every earlier row, and those who return would pass for new. */
export function refuseRenamedColumns(
  { newColumns, lostColumns }: Previous,
  isCompared: (name: string) => boolean,
): void {
  const compared = newColumns.filter(isCompared);
  if (compared.length === 0 || lostColumns.length === 0) return;
  const quoted = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(', ');
  throw new InputError({
    code: 'previous-differs',
    problem: `The earlier table lacks ${quoted(compared)}, and has ${quoted(lostColumns)} instead.`,
    fix: 'Give a renamed column the same header in both. If none was renamed, delete those that only the earlier table has.',
  });
}

async function readClusters(
  source: Given['clusters'],
  { signal, onNote }: LinkOptions,
): Promise<Pick<ClusterRow, 'referenceId' | 'clusterId'>[]> {
  if (isFile(source)) return clusterRowsOf(await readTable(source, { signal, onNote, holdsLists: true }));
  if (Symbol.iterator in Object(source)) return [...source];
  throw new InputError({
    code: 'bad-argument',
    problem: 'The earlier clusters are neither rows nor a file.',
    fix: 'Give the `rows` of the earlier result.',
  });
}
