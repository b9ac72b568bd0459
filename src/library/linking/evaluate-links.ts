import { InputError } from '../../core/errors.js';
import type { IdPair } from '../../core/node-table.js';
import type { GivenPairs } from '../../core/pairs.js';
import type { Table } from '../../core/table.js';
import { readTable } from '../../files/read/read-table.js';
import { IdIndex } from '../../model/id-index.js';
import type { PairOptions } from '../api/input.js';
import type { EvaluateLinksOptions, LinkEvaluation } from '../api/linking.js';
import { isFile, readPairs } from '../sources.js';
import { truePairs } from '../true-pairs.js';
import { clusterRowsOf, kindOfResult, linkRowsOf, type ReadCluster, type ReadLink } from './read-result.js';

/** The precision and recall of links or clusters, by pairs. */
export async function evaluateLinks(options: EvaluateLinksOptions): Promise<LinkEvaluation> {
  const { links, signal, onNote, onProgress } = options;
  if (!isFile(links) && !Array.isArray(links?.rows)) {
    throw new InputError({
      code: 'bad-argument',
      problem: '`links` is neither a result of linking nor a file.',
      fix: 'Give the whole result, and not its rows.',
    });
  }
  const given = await readPairs(options.truth, options);
  if (!isFile(links))
    return links.kind === 'links' ? ofLinks(links.rows, given, options) : ofClusters(links.rows, given, options);
  return evaluateTable(await readTable(links, { signal, onNote, onProgress, holdsLists: true }), given, options);
}

export function evaluateTable(table: Table, given: GivenPairs, options: PairOptions): LinkEvaluation {
  return kindOfResult(table) === 'clusters'
    ? ofClusters(clusterRowsOf(table), given, options)
    : ofLinks(linkRowsOf(table), given, options);
}

function ofLinks(rows: ReadLink[], given: GivenPairs, options: PairOptions): LinkEvaluation {
  const left = new IdIndex(rows.map(({ referenceId }) => referenceId));
  const right = new IdIndex(rows.map(({ matchedReferenceId }) => matchedReferenceId));
  const truth = new Set(truePairs(given, { left, right }, options).map((pair) => pair.join('\0')));
  const [linked, review] = ['linked', 'review'].map((wanted) => {
    const pairs = rows
      .filter(({ status }) => status === wanted)
      .map((row) => `${row.referenceId}\0${row.matchedReferenceId}`);
    const distinct = [...new Set(pairs)];
    return { pairs: distinct.length, found: distinct.filter((pair) => truth.has(pair)).length };
  });
  return { ...measures(truth.size, linked.pairs, linked.found), review };
}

/** Counts by cluster, since one of thousands of rows holds millions of pairs. */
function ofClusters(rows: ReadCluster[], given: GivenPairs, options: PairOptions): LinkEvaluation {
  const ids = new IdIndex(rows.map(({ referenceId }) => referenceId));
  const trueClusterOf = clustersOf(truePairs(given, { left: ids, right: ids }, options));
  const inBoth = rows.flatMap(({ referenceId, clusterId }) =>
    trueClusterOf.has(referenceId) ? `${clusterId}\0${trueClusterOf.get(referenceId)}` : [],
  );
  return measures(
    pairsAmong(trueClusterOf.values()),
    pairsAmong(rows.map(({ clusterId }) => clusterId)),
    pairsAmong(inBoth),
  );
}

/** For each id, one id of all those that the pairs join it to. */
function clustersOf(pairs: IdPair[]): Map<string, string> {
  const partners = new Map<string, string[]>(pairs.flat().map((id) => [id, []]));
  for (const [one, other] of pairs) {
    partners.get(one)!.push(other);
    partners.get(other)!.push(one);
  }
  const clusterOf = new Map<string, string>();
  for (const first of partners.keys()) {
    const reached = new Set(clusterOf.has(first) ? [] : [first]);
    for (const id of reached) {
      clusterOf.set(id, first);
      for (const partner of partners.get(id)!) reached.add(partner);
    }
  }
  return clusterOf;
}

/** The number of pairs of equal labels. */
function pairsAmong(labels: Iterable<string>): number {
  const seen = new Map<string, number>();
  let pairs = 0;
  for (const label of labels) {
    pairs += seen.get(label) ?? 0;
    seen.set(label, (seen.get(label) ?? 0) + 1);
  }
  return pairs;
}

function measures(pairs: number, linked: number, found: number): LinkEvaluation {
  const [precision, recall, f1] =
    found === 0 ? [0, 0, 0] : [found / linked, found / pairs, (2 * found) / (linked + pairs)];
  return { pairs, linked, found, precision, recall, f1 };
}
