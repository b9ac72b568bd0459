import { fitAllowances } from '../balance/allowances.js';
import { usableCores } from '../core/cores.js';
import { fieldLabels, fieldSimilarities } from '../scoring/explain.js';
import { notePlan } from '../search/note-plan.js';
import type { SearchPlan } from '../search/plan.js';
import { openSearch, type Search } from '../search/search.js';
import { streamLists } from '../search/stream-lists.js';
import { startThreads } from '../search/thread-pool.js';
import { reportCells } from '../snapshot/report-cells.js';
import { Snapshot } from '../snapshot/snapshot.js';
import type { ListChunk } from '../lists/chunk.js';
import type { Side } from '../core/node-table.js';
import type { MatchOptions } from './api/input.js';
import type { FieldShare } from './api/lists.js';
import type { ListStream, ShownNodes } from './api/runs.js';
import { checkSideHasLists, ignoreNote, MOST_THREADS, sideOf, wholeNumber } from './arguments.js';
import { fitInput } from './fit-input.js';
import { factsOfPair } from './stored/explain/explanations.js';
import { ListTally } from '../lists/tally.js';
import { inCommon } from './results/in-common.js';
import type { ExtraColumns } from './results/list-rows.js';
import { readExclusions } from './node-pairs.js';

/** A `match` that has read its input and is ready to search. Lists come in the order of the input's rows. */
export interface MatchRun extends ListStream {
  readonly plan: SearchPlan;
  readonly isBalanced: boolean;
  /** For each field, the similarity of each entry of the chunk. */
  readonly similarities: ExtraColumns;
  /** What each field gives to the score of a listed pair. */
  shares(ownerId: string, partnerId: string): FieldShare[];
}

/** With this many nodes, threads are nearly always needed, and have time to start while the snapshot is built. */
const MANY_NODES = 20_000;

/** Does all of a `match` that bad input can fail, so that a caller opens its output only for a run that will finish. */
export async function startMatch(options: MatchOptions): Promise<MatchRun> {
  const { signal, strict, memoryBytes, onProgress, onNote = ignoreNote } = options;
  const side = sideOf(options);
  const threads = wholeNumber('threads', options.threads ?? usableCores(), MOST_THREADS);

  const input = await fitInput(options);
  const { nodes, parts, fitted } = input;
  checkSideHasLists(side, fitted.bipartite);
  const exclusions = await readExclusions(input, options);

  onProgress?.({ stage: 'index', done: 0 });
  const pool = threads > 1 && nodes[side].size >= MANY_NODES ? await startThreads(threads) : undefined;
  let snapshot: Snapshot;
  let search: Search;
  try {
    snapshot = new Snapshot(fitted, nodes, exclusions, { memoryBytes });
    reportCells(snapshot, { strict, onNote });
    const inline = threads === 1;
    const balanced = await fitAllowances(snapshot, input.model.balance ?? 0, { threads, inline, memoryBytes, signal });
    if (balanced !== fitted) snapshot = new Snapshot(balanced, nodes, exclusions, { memoryBytes });
    search = await openSearch(snapshot, {
      depth: fitted.topK,
      sides: [side],
      threads,
      inline,
      pool,
      memoryBytes,
      signal,
    });
  } catch (error) {
    await pool?.close();
    throw error;
  }

  const owners = nodes[side];
  const partners = nodes[snapshot.partnerSide(side)];
  const tally = new ListTally(owners, partners, fitted.topK);
  const shown = (of: Side): ShownNodes => ({
    table: nodes[of],
    idColumn: parts.find((part) => part.side === of)?.idColumn,
  });

  async function* chunks(): AsyncGenerator<ListChunk> {
    notePlan(search.plan, threads, onNote);
    onProgress?.({ stage: 'search', done: 0, total: owners.size });
    for await (const chunk of streamLists(search, side, owners.liveRows(), { threads, signal })) {
      signal?.throwIfAborted();
      tally.add(chunk);
      onProgress?.({ stage: 'search', done: tally.lists, total: owners.size });
      yield chunk;
    }
  }

  return {
    side,
    plan: search.plan,
    isBalanced: (input.model.balance ?? 0) > 0,
    ownerIds: owners.ids,
    partnerIds: partners.ids,
    chunks: chunks(),
    owners: shown(side),
    partners: shown(snapshot.partnerSide(side)),
    inCommon: async () => inCommon.bind(undefined, snapshot, side),
    similarities: {
      names: fieldLabels(snapshot.model).map((label) => `${label}_similarity`),
      valuesOf: (chunk) => similaritiesOf(snapshot, chunk),
    },
    shares: (ownerId, partnerId) =>
      factsOfPair(snapshot, side, owners.rowOf(ownerId)!, partners.rowOf(partnerId)!).fields,
    summary: () => tally.summary(),
    close: async () => search.close(),
  };
}

function similaritiesOf(snapshot: Snapshot, { side, owners, offsets, partners }: ListChunk): Float64Array[] {
  const byField = snapshot.model.fields.map(() => new Float64Array(partners.length));
  owners.forEach((owner, index) => {
    const listed = partners.subarray(offsets[index], offsets[index + 1]);
    fieldSimilarities(snapshot, side, owner, listed).forEach((values, field) =>
      byField[field].set(values, offsets[index]),
    );
  });
  return byField;
}
