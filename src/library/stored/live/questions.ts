// What can be asked about a group's live nodes. Questions and answers are plain data, so that a thread can answer too.
import { type Cells, cellText } from '../../../core/cell.js';
import { resolveColumn } from '../../../core/column-name.js';
import type { Steps } from '../../../core/long-work/steps.js';
import type { Exclusion } from '../../../core/exclusion.js';
import type { Side } from '../../../core/node-table.js';
import { SCORE_UNIT } from '../../../lists/chunk.js';
import { scoreOfKey } from '../../../lists/order.js';
import { ALLOWANCE_COLUMN } from '../../../model/allowance-column.js';
import { storedIdNames } from '../../../model/id-names.js';
import { readsColumn } from '../../../model/model-columns.js';
import { explainEmptiness } from '../../../scoring/explain.js';
import type { GroupRow } from '../../../store/groups.js';
import { noSuchNode } from '../../../store/read-nodes.js';
import type { Match } from '../../api/lists.js';
import type { EmptinessInFull, PairInFull } from '../../api/views.js';
import { checkSideHasLists } from '../../arguments.js';
import { emptinessOf } from '../explain/explanations.js';
import { factsAgainst, withShares } from '../explain/pair-facts.js';
import { type LiveGroup, type Node, OWNER } from './live-group.js';
import { bestPartners, rankOf } from './ranking.js';

/** Whom a question is about. */
export interface Subject {
  group: GroupRow;
  side: Side;
  /** A stored node's id, or the cells of a visitor. */
  owner: string | Cells;
  /** The stored node that a visitor stands in for. */
  as?: string;
  /** Those that name the owner. */
  exclusions: Exclusion[];
}

export type Question =
  | { ask: 'list'; limit: number; explain?: boolean }
  | { ask: 'pair'; otherId: string }
  | { ask: 'emptiness' };

export type Finding = Omit<PairInFull, 'reason' | 'referenceId' | 'matchedReferenceId'>;

export type Answer<Asked extends Question> = { list: Match[]; pair: Finding; emptiness: EmptinessInFull }[Asked['ask']];

const PARTNERS_A_STEP = 1024;

export function answer(live: LiveGroup, subject: Subject, question: Question): Steps<Answer<Question>> {
  checkSideHasLists(subject.side, live.model.bipartite);
  const owner = ownerOf(live, subject);
  if (question.ask === 'list') return listOf(live, owner, subject, question);
  return question.ask === 'pair' ? findingOf(live, owner, subject, question.otherId) : whyEmpty(live, owner, subject);
}

function ownerOf(live: LiveGroup, { group, side, owner, as }: Subject): Node {
  if (typeof owner === 'string') return storedNode(live, group, side, owner);
  const isRead = readsColumn(live.model);
  const cells = new Map([...owner].filter(([name]) => isRead(name)));
  if (as !== undefined) return standingIn(live, storedNode(live, group, side, as), cells);
  const id = live.model.computed?.[side].ids.length
    ? idAmong(owner, storedIdNames(group.model, group.idColumns)[side])
    : '';
  return { side, id, cells };
}

/** A node with a visitor's values. It keeps its allowance, and the address by which it is known on the other side. */
function standingIn({ model }: LiveGroup, node: Node, cells: Cells): Node {
  const address = model.addresses?.[node.side];
  const own = [ALLOWANCE_COLUMN, ...(typeof address === 'object' ? [address.column] : [])].flatMap((name) => {
    const column = resolveColumn(name, node.cells.keys());
    const isGiven = resolveColumn(name, cells.keys()) !== undefined;
    return column === undefined || isGiven ? [] : [[column, node.cells.get(column)!] as const];
  });
  return { ...node, cells: new Map([...cells, ...own]) };
}

/** Blank if the visitor gives none, which is the id of no stored node. */
function idAmong(cells: Cells, idNames: readonly string[]): string {
  const column = idNames.map((name) => resolveColumn(name, cells.keys())).find((found) => found !== undefined);
  return column === undefined ? '' : cellText(cells.get(column)!).trim();
}

function storedNode(live: LiveGroup, group: GroupRow, side: Side, id: string): Node {
  const node = live.find(side, id);
  if (!node) throw noSuchNode(group, side, id);
  return node;
}

function* listOf(
  live: LiveGroup,
  owner: Node,
  { exclusions }: Subject,
  { limit, explain }: Question & { ask: 'list' },
): Steps<Match[]> {
  const best = yield* bestPartners(
    yield* live.partnersOf(owner, exclusions),
    owner.side,
    Math.min(limit, live.model.topK),
  );
  const matches = best.map(({ key, table, row }, at) => ({
    referenceId: table.ids[row],
    score: scoreOfKey(key) / SCORE_UNIT,
    rank: at + 1,
  }));
  if (!explain) return matches;
  const partners = matches.map(({ referenceId }) => live.find(live.partnerSide(owner.side), referenceId)!);
  return withShares(matches, yield* factsAgainst(live, owner, partners));
}

function* findingOf(live: LiveGroup, owner: Node, { group, exclusions }: Subject, otherId: string): Steps<Finding> {
  const { threshold, topK } = live.model;
  const other = storedNode(live, group, live.partnerSide(owner.side), otherId);
  const [pair] = yield* factsAgainst(live, owner, [other], exclusions);
  const facts = { ...pair, threshold, topK };
  if (owner.side === other.side && owner.id === otherId) return { verdict: 'self', rank: null, ...facts };
  const ids = owner.side === 'left' ? [owner.id, otherId] : [otherId, owner.id];
  const isOnePerson = live.model.addresses && !exclusions.some(([left, right]) => left === ids[0] && right === ids[1]);
  if (facts.excluded && isOnePerson) return { verdict: 'self', rank: null, ...facts, excluded: false };
  if (facts.excluded) return { verdict: 'excluded', rank: null, ...facts };
  if (facts.brokenRules.length > 0) return { verdict: 'rule', rank: null, ...facts };
  if (facts.score <= threshold) return { verdict: 'threshold', rank: null, ...facts };
  const rank = yield* rankOf(
    yield* live.partnersOf(owner, exclusions),
    owner.side,
    otherId,
    Math.round(facts.score * SCORE_UNIT),
  );
  return { verdict: rank > topK ? 'rank' : 'pending', rank, ...facts };
}

function* whyEmpty(live: LiveGroup, owner: Node, { exclusions }: Subject): Steps<EmptinessInFull> {
  const parts = [];
  for (const { guest, rows } of yield* live.partnersOf(owner, exclusions)) {
    for (let from = 0; from < rows.length; from += PARTNERS_A_STEP) {
      parts.push(explainEmptiness(guest, owner.side, OWNER, rows.subarray(from, from + PARTNERS_A_STEP)));
      yield;
    }
  }
  return emptinessOf(parts, live.model.threshold);
}
