// Linking files or rows, with no database. The decisions are in src/link.
import { usableCores } from '../../core/cores.js';
import { gatherEvidence } from '../../link/evidence.js';
import { Records } from '../../link/records.js';
import { fitModel } from '../../model/fit.js';
import { withComputed } from '../../model/computed-columns.js';
import { columnFields } from '../../model/inference/column-fields.js';
import { readsColumn } from '../../model/model-columns.js';
import { reportCells } from '../../snapshot/report-cells.js';
import { Snapshot } from '../../snapshot/snapshot.js';
import type { FileOptions } from '../api/files.js';
import type { Clusters, LinkOptions, Links } from '../api/linking.js';
import type { ShownNodes } from '../api/runs.js';
import { ignoreNote, MOST_THREADS, wholeNumber } from '../arguments.js';
import { keptRows } from '../assignment/kept-pairs.js';
import { fitTo, readInput } from '../fit-input.js';
import { givenModel } from '../given-model.js';
import { readExclusions, readKeptPairs } from '../node-pairs.js';
import { linkBytes, type ShownLinking, withValues } from '../results/link-rows.js';
import { wantedColumns } from '../results/node-columns.js';
import { decideClusters } from './decide-clusters.js';
import { checkKeptLinks, decideLinks } from './decide-links.js';
import { readPrevious, refuseRenamedColumns } from './previous.js';

export async function linkTables(options: LinkOptions): Promise<Links | Clusters> {
  const shown = await runLinking(options);
  return options.with ? withValues(shown, options.with) : shown.result;
}

export async function* exportLinks(options: LinkOptions & FileOptions): AsyncGenerator<Uint8Array> {
  yield* linkBytes(await runLinking(options), options);
}

export async function runLinking(given: LinkOptions): Promise<ShownLinking> {
  const { signal, strict, memoryBytes, onProgress, onNote = ignoreNote } = given;
  const threads = wholeNumber('threads', given.threads ?? usableCores(), MOST_THREADS);
  const model = await givenModel(given);
  const options = {
    ...given,
    model,
    overrides: undefined,
    preset: model.fields ? undefined : (given.preset ?? 'linkage'),
  };

  const own = await readInput(options);
  const previous = given.previous && (await readPrevious(given.previous, own, options));
  const input = fitTo({ ...own, nodes: previous?.nodes ?? own.nodes }, options);
  const { nodes, fitted, bipartite } = input;
  if (previous) refuseRenamedColumns(previous, readsColumn({ ...model, fields: input.fields }));
  const [owners, partners = owners] = own.parts.map(({ idColumn }, at): ShownNodes => ({
    table: at === 0 ? own.nodes.left : own.nodes.right,
    idColumn,
  }));
  // A wrong name is refused before the long part.
  wantedColumns(options.with ?? [], [owners, partners]);
  const exclusions = await readExclusions(input, { ...options, hiddenFrom: 'both' });
  const keptPairs = given.keep === undefined ? { pairs: [] } : await readKeptPairs(input, given.keep, options);

  onProgress?.({ stage: 'index', done: 0 });
  const snapshot = new Snapshot(fitted, nodes, exclusions, { memoryBytes });
  reportCells(snapshot, { strict, onNote });
  const kept = keptRows(snapshot, keptPairs, true);
  checkKeptLinks(snapshot, kept);
  const settled = { left: new Set(kept.map(([left]) => left)), right: new Set(kept.map(([, right]) => right)) };
  const records = new Records(snapshot, (side, row) => bipartite && settled[side].has(row));

  const values = withComputed(nodes, fitted.computed, snapshot.today);
  const fields = columnFields(input.fields, values, bipartite, model);
  const byColumn = fitModel({ fields, missing: [...fitted.missing] }, values, { bipartite, lackingColumn: 'error' });
  let done = 0;
  const total = Math.max(records.lefts, records.count - records.lefts);
  const evidence = await gatherEvidence(records, new Snapshot(byColumn, values, [], { memoryBytes }), {
    threads,
    inline: threads === 1,
    memoryBytes,
    signal,
    onLists: (count) => onProgress?.({ stage: 'search', done: Math.min(total, (done += count)), total }),
  });
  signal?.throwIfAborted();
  const result = bipartite ? decideLinks(records, evidence, kept) : decideClusters(records, evidence, kept, previous);
  return { result, owners, partners, snapshot };
}
