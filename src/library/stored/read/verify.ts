import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { readSnapshot } from '../../../loading/read-snapshot.js';
import { InputError } from '../../../core/errors.js';
import { LIMITS } from '../../../core/limits.js';
import { bruteForceLists } from '../../../scoring/brute-force.js';
import { explainPair } from '../../../scoring/explain.js';
import type { Snapshot } from '../../../snapshot/snapshot.js';
import type { Session } from '../../../store/connection/database.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import { readWholeLists } from '../../../store/published-lists.js';
import type { Side } from '../../../core/node-table.js';
import type { CallOptions } from '../../api/input.js';
import type { Match } from '../../api/lists.js';
import type { Verification } from '../../api/records.js';
import { wholeNumber } from '../../arguments.js';
import { plainMatches } from '../../plain-lists.js';
import type { Target } from '../context.js';
import { readGroup } from '../read-group.js';

const DEFAULT_SAMPLE = 200;

interface Sampled {
  side: Side;
  row: number;
  stored: Match[];
}

export async function verify(target: Target, options: CallOptions & { sample?: number }): Promise<Verification> {
  const size = wholeNumber('sample', options.sample ?? DEFAULT_SAMPLE, LIMITS.nodesPerGroup);
  const { id, name, fitHash } = await getGroup(target.database, target.name);
  if (fitHash === null) {
    throw new InputError({
      code: 'no-lists',
      problem: `The group ${JSON.stringify(name)} has no lists yet.`,
      fix: 'Run a cycle first.',
    });
  }
  options.signal?.throwIfAborted();
  const verification = await readSnapshot(id, target.parts, 'published', async ({ snapshot, listsToken }) => {
    const read = await readGroup(target, async (session, group) =>
      group.id === id && group.listsToken === listsToken
        ? { search: group.search!, sample: await readSample(session, group, snapshot, size) }
        : undefined,
    );
    return read && compare(snapshot, read.search, read.sample, options);
  });
  // A cycle published between the two reads, which would make right lists look wrong.
  return verification ?? verify(target, options);
}

async function readSample(session: Session, group: GroupRow, snapshot: Snapshot, size: number): Promise<Sampled[]> {
  const bySide: Sampled[][] = [];
  for (const side of snapshot.sides) {
    const rows = pickRows(snapshot.nodes[side].liveRows(), size);
    const ids = rows.map((row) => snapshot.nodes[side].ids[row]);
    const stored = await readWholeLists(session, group, side, ids);
    bySide.push(rows.map((row, index) => ({ side, row, stored: stored[index] })));
  }
  return bySide.flat();
}

/** Evenly spread, from a random start, so that repeated runs cover more. */
function pickRows(rows: Int32Array, size: number): number[] {
  if (rows.length <= size) return [...rows];
  const start = Math.random();
  return Array.from({ length: size }, (_, index) => rows[Math.floor(((index + start) * rows.length) / size)]);
}

async function compare(
  snapshot: Snapshot,
  search: Verification['search'],
  sample: Sampled[],
  { signal, onProgress }: CallOptions,
): Promise<Verification> {
  const differences: Verification['differences'] = [];
  let [found, wanted] = [0, 0];
  for (const [index, list] of sample.entries()) {
    const { side, row, stored } = list;
    const { partners, scores } = bruteForceLists(snapshot, side, Int32Array.of(row), snapshot.model.topK);
    const expected = plainMatches(snapshot.nodes[snapshot.partnerSide(side)].ids, partners, scores);
    const problem = search === 'exact' ? firstDifference(stored, expected) : firstWrongEntry(snapshot, list);
    if (problem) differences.push({ side, referenceId: snapshot.nodes[side].ids[row], problem, stored, expected });

    const held = new Set(stored.map(({ referenceId }) => referenceId));
    found += expected.filter(({ referenceId }) => held.has(referenceId)).length;
    wanted += expected.length;
    onProgress?.({ stage: 'search', done: index + 1, total: sample.length });
    await setImmediate();
    signal?.throwIfAborted();
  }
  return {
    ok: differences.length === 0,
    search,
    checked: sample.length,
    recall: wanted ? found / wanted : 1,
    differences,
  };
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
function firstWrongEntry(snapshot: Snapshot, { side, row, stored }: Sampled): string | undefined {
  const partners = snapshot.nodes[snapshot.partnerSide(side)];
  const seen = new Set<number>(snapshot.model.bipartite ? [] : [row]);
  for (const [at, { referenceId, score }] of stored.entries()) {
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
