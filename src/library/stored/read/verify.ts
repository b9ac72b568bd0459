import { isDeepStrictEqual } from 'node:util';
import { loadExclusions } from '../../../loading/load-exclusions.js';
import { type LentSnapshot, readSnapshot } from '../../../loading/read-snapshot.js';
import type { Source } from '../../../loading/source.js';
import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { inSlices, type Steps } from '../../../core/long-work/steps.js';
import { SCORE_UNIT } from '../../../lists/chunk.js';
import { scoreOfKey } from '../../../lists/order.js';
import { bruteForceList } from '../../../scoring/brute-force.js';
import { explainPair } from '../../../scoring/explain.js';
import type { Snapshot } from '../../../snapshot/snapshot.js';
import type { Session } from '../../../store/connection/database.js';
import { fetchState } from '../../../store/cycle/group-state.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { readWholeLists } from '../../../store/published-lists.js';
import type { Side } from '../../../core/node-table.js';
import type { CallOptions } from '../../api/input.js';
import type { Match } from '../../api/lists.js';
import type { Verification } from '../../api/records.js';
import { wholeNumber } from '../../arguments.js';
import type { Target } from '../context.js';
import { scoringReads } from '../live/ask.js';
import { readGroup } from '../read-group.js';

const DEFAULT_SAMPLE = 200;
const ENTRIES_A_FETCH = 10_000;

interface Sampled {
  side: Side;
  row: number;
  stored: Match[];
}

export async function verify(target: Target, options: CallOptions & { sample?: number }): Promise<Verification> {
  const size = wholeNumber('sample', options.sample ?? DEFAULT_SAMPLE, LIMITS.nodesPerGroup);
  const { id, domain, name, fitHash } = await getGroup(target.database, target.name);
  if (fitHash === null) {
    throw new InputError({
      code: 'no-lists',
      problem: `The group ${JSON.stringify(name)} has no lists yet.`,
      fix: 'Run a cycle first.',
    });
  }
  const [{ parts, settings }, { signal }] = [target, options];
  const check = async (lent: LentSnapshot): Promise<Verification | undefined> => {
    const { snapshot, listsToken } = lent;
    const pick = (side: Side): Int32Array => Int32Array.from(pickRows(snapshot.nodes[side].liveRows(), size));
    const picked = { left: pick('left'), right: pick('right') };
    const read = await readGroup(target, async (session, group) => {
      if (group.id !== id || group.listsToken !== listsToken) return undefined;
      // A claim may have come since, which moves the published exclusions to another column.
      const source: Source = {
        state: await fetchState(session, id),
        settings,
        fetch: (fetch) => fetch(session),
        signal,
      };
      await loadExclusions(source, lent.group, 'published', picked);
      return { search: group.search!, sample: await readSample(session, group, snapshot, picked) };
    });
    return read && inSlices(compare(snapshot, read.search, read.sample, options), signal);
  };
  const verification = await scoringReads.run(domain, signal, () =>
    readSnapshot(id, { ...parts, database: parts.database.for({ domain }) }, { nodes: 'published', signal }, check),
  );
  // A cycle published between the two reads, which would make right lists look wrong.
  return verification ?? verify(target, options);
}

async function readSample(
  session: Session,
  group: GroupRow,
  snapshot: Snapshot,
  rowsBySide: Record<Side, Int32Array>,
): Promise<Sampled[]> {
  const listsAFetch = Math.ceil(ENTRIES_A_FETCH / snapshot.model.topK);
  const batches: Sampled[][] = [];
  for (const side of snapshot.sides) {
    const picked = [...rowsBySide[side]];
    for (let from = 0; from < picked.length; from += listsAFetch) {
      const rows = picked.slice(from, from + listsAFetch);
      const ids = rows.map((row) => snapshot.nodes[side].ids[row]);
      const stored = await readWholeLists(session, group, side, ids);
      batches.push(rows.map((row, index) => ({ side, row, stored: stored[index] })));
    }
  }
  return batches.flat();
}

/** Evenly spread, from a random start, so that repeated runs cover more. */
function pickRows(rows: Int32Array, size: number): number[] {
  if (rows.length <= size) return [...rows];
  const start = Math.random();
  return Array.from({ length: size }, (_, index) => rows[Math.floor(((index + start) * rows.length) / size)]);
}

function* compare(
  snapshot: Snapshot,
  search: Verification['search'],
  sample: Sampled[],
  { onProgress }: CallOptions,
): Steps<Verification> {
  const differences: Verification['differences'] = [];
  let [found, wanted] = [0, 0];
  for (const [index, list] of sample.entries()) {
    const { side, row, stored } = list;
    const expected = yield* expectedList(snapshot, side, row);
    const problem = search === 'exact' ? firstDifference(stored, expected) : yield* firstWrongEntry(snapshot, list);
    if (problem) differences.push({ side, referenceId: snapshot.nodes[side].ids[row], problem, stored, expected });

    const held = new Set(stored.map(({ referenceId }) => referenceId));
    found += expected.filter(({ referenceId }) => held.has(referenceId)).length;
    wanted += expected.length;
    onProgress?.({ stage: 'search', done: index + 1, total: sample.length });
  }
  return {
    ok: differences.length === 0,
    search,
    checked: sample.length,
    recall: wanted ? found / wanted : 1,
    differences,
  };
}

function* expectedList(snapshot: Snapshot, side: Side, row: number): Steps<Match[]> {
  const view = snapshot.view(side);
  const { ids } = snapshot.nodes[snapshot.partnerSide(side)];
  const { rows, keys, length } = yield* bruteForceList(view, row, view.livePartners, snapshot.model.topK);
  return Array.from({ length }, (_, at) => ({
    referenceId: ids[rows[at]],
    score: scoreOfKey(keys[at]) / SCORE_UNIT,
    rank: at + 1,
  }));
}

function firstDifference(stored: Match[], expected: Match[]): string | undefined {
  const spell = (match?: Match): string =>
    match ? `${JSON.stringify(match.referenceId)} (${match.score})` : 'nothing';
  for (let at = 0; at < Math.max(stored.length, expected.length); at++) {
    if (isDeepStrictEqual(stored[at], expected[at])) continue;
    return `Rank ${at + 1} holds ${spell(stored[at])}, but brute force gives ${spell(expected[at])}.`;
  }
  return undefined;
}

/** LSH may miss a partner, but what it lists must be right. */
function* firstWrongEntry(snapshot: Snapshot, { side, row, stored }: Sampled): Steps<string | undefined> {
  const partners = snapshot.nodes[snapshot.partnerSide(side)];
  const seen = new Set<number>(snapshot.model.bipartite ? [] : [row]);
  for (const [at, { referenceId, score }] of stored.entries()) {
    yield;
    const entry = `Rank ${at + 1} holds ${JSON.stringify(referenceId)}`;
    const partner = partners.rowOf(referenceId);
    if (partner === undefined || !partners.isLive(partner)) return `${entry}, which is not in the group.`;
    if (seen.has(partner)) return `${entry}, which is the node itself or is listed twice.`;
    seen.add(partner);
    const pair = explainPair(snapshot, side, row, partner);
    if (pair.score !== score) return `${entry} with the score ${score}, but it scores ${pair.score}.`;
    if (pair.excluded || pair.brokenRules.length > 0 || score <= snapshot.model.threshold)
      return `${entry}, which is not eligible.`;
    if (at > 0 && score > stored[at - 1].score) return `${entry}, which scores more than the one before it.`;
  }
  return undefined;
}
