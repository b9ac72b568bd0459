import { resolveColumn } from '../core/column-name.js';
import { InputError } from '../core/errors.js';
import { cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import { unguardFormula } from '../files/csv-text.js';
import type { IdPair, Side } from '../core/node-table.js';
import { readTable } from '../files/read/read-table.js';
import type { Table } from '../core/table.js';
import type { GivenPairs } from '../core/pairs.js';
import { foldId, IdIndex } from '../model/id-index.js';
import type { EvaluateOptions, Evaluation } from './api/evaluation.js';
import type { LinkEvaluation } from './api/linking.js';
import { ignoreNote, sideOf } from './arguments.js';
import { evaluateTable } from './linking/evaluate-links.js';
import { kindOfResult } from './linking/read-result.js';
import { isFile, readPairs } from './sources.js';
import { truePairs } from './true-pairs.js';

const CUTS = [1, 5, 10, 20];

/** How many of the known pairs the lists hold, and how high. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  const evaluation = await evaluateEither(options);
  if (!('f1' in evaluation)) return evaluation;
  throw new InputError({
    code: 'not-lists',
    problem: 'The file holds links or clusters, and not lists.',
    fix: 'Give it as `links`.',
  });
}

/** A file that `link` wrote is judged as links. */
export async function evaluateEither(options: EvaluateOptions): Promise<Evaluation | LinkEvaluation> {
  const { matches, signal, onNote, onProgress } = options;
  const given = await readPairs(options.truth, options);
  const entries = new Entries(sideOf(options), given);
  if (isFile(matches)) {
    // The options say how to read the true pairs. The lists are as matchloom wrote them.
    const table = await readTable(matches, { signal, onNote, onProgress, holdsLists: true });
    if (kindOfResult(table)) return evaluateTable(table, given, options);
    readTableEntries(table, (owner, partner, rank) => entries.add(owner, partner, rank));
  } else {
    for await (const list of matches) {
      signal?.throwIfAborted();
      for (const { referenceId, rank } of list.matches) entries.add(list.referenceId, referenceId, rank);
    }
  }
  return recallOf(entries, truePairs(given, entries.ids, options), options);
}

function recallOf(entries: Entries, truth: IdPair[], options: EvaluateOptions): Evaluation {
  const { onNote = ignoreNote } = options;
  const side = sideOf(options);
  const otherSide = side === 'left' ? 'right' : 'left';
  const { pairs, ranks } = entries.find(truth, side);
  if (ranks.length < pairs / 2 && entries.find(truth, otherSide).ranks.length > 2 * ranks.length) {
    onNote({
      level: 'warning',
      code: 'sides-swapped',
      message: `Far more pairs are found the other way round.`,
      fix: `If these are ${otherSide} lists, say so with the side.`,
    });
  }
  const cuts = new Set([...CUTS, Math.max(1, entries.longest)].sort((a, b) => a - b));
  const recall = Array.from(cuts, (k) => {
    const found = ranks.filter((rank) => rank <= k).length;
    return { k, found, recall: found / pairs };
  });
  return { pairs, recall };
}

/** What lists show: their nodes, and the ranks of those entries that may be true pairs under some reading. */
class Entries {
  readonly ids = { left: new IdIndex(), right: new IdIndex() };
  longest = 0;
  private readonly wanted = new Set<string>();
  private readonly ranks = new Map<string, number>();

  constructor(
    private readonly side: Side,
    { pairs, firstRow }: GivenPairs,
  ) {
    for (const pair of firstRow ? [firstRow, ...pairs] : pairs) {
      const [one, other] = pair.map(foldId);
      this.wanted.add(keyOf(one, other)).add(keyOf(other, one));
    }
  }

  add(listedOwner: string, listedPartner: string, rank: number): void {
    const [owner, partner] = [unguardFormula(listedOwner), unguardFormula(listedPartner)];
    this.ids[this.side].add(owner);
    this.ids[this.side === 'left' ? 'right' : 'left'].add(partner);
    this.longest = Math.max(this.longest, rank);
    if (!this.wanted.has(keyOf(foldId(owner), foldId(partner)))) return;
    this.ranks.set(keyOf(owner, partner), Math.min(rank, this.ranks.get(keyOf(owner, partner)) ?? Infinity));
  }

  /** How many distinct pairs there are, and the ranks of those that are listed, if these are the lists of `side`. */
  find(truth: IdPair[], side: Side): { pairs: number; ranks: number[] } {
    const keys = new Set(truth.map(([left, right]) => (side === 'left' ? keyOf(left, right) : keyOf(right, left))));
    return { pairs: keys.size, ranks: [...keys].flatMap((key) => this.ranks.get(key) ?? []) };
  }
}

/** No id holds a NUL. */
function keyOf(owner: string, partner: string): string {
  return `${owner}\0${partner}`;
}

type OnEntry = (owner: string, partner: string, rank: number) => void;

function readTableEntries(matches: Table, onEntry: OnEntry): void {
  if (matches.size === 0) return;
  const [owners, partners, ranks] = ['reference_id', 'matched_reference_id', 'rank'].map((name) =>
    columnOf(matches, name),
  );
  for (let row = 0; row < matches.size; row++) {
    const rank = Number(cellText(ranks.get(row)));
    if (!Number.isInteger(rank) || rank < 1) {
      throw new InputError({
        code: 'not-lists',
        problem: `${matches.name}: line ${matches.lineOf(row)} has the rank "${cellText(ranks.get(row))}".`,
        fix: 'A rank is a whole number from 1.',
      });
    }
    onEntry(cellText(owners.get(row)), cellText(partners.get(row)), rank);
  }
}

function columnOf(matches: Table, name: string): Column {
  const header = resolveColumn(name, matches.columns.keys());
  if (header !== undefined) return matches.columns.get(header) as Column;
  throw new InputError({
    code: 'not-lists',
    problem: `${matches.name} has no column "${name}".`,
    fix: 'Give first a file of lists that matchloom wrote, then the true pairs.',
  });
}
