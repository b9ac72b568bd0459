import { resolveColumn } from '../core/column-name.js';
import { InputError } from '../core/errors.js';
import { cellText } from '../core/cell.js';
import type { Column } from '../core/column.js';
import { unguardFormula } from '../files/csv-text.js';
import type { IdPair, Side } from '../core/node-table.js';
import { readTable } from '../files/read/read-table.js';
import type { Table } from '../core/table.js';
import type { EvaluateOptions, Evaluation } from './api/evaluation.js';
import { ignoreNote, sideOf } from './arguments.js';
import { isFile, readPairs } from './sources.js';

const CUTS = [1, 5, 10, 20];

/** How many of the known pairs the lists hold, and how high. */
export async function evaluate(options: EvaluateOptions): Promise<Evaluation> {
  const { onNote = ignoreNote } = options;
  const side = sideOf(options);
  const truth = await readPairs(options.truth, options);
  if (truth.length === 0) {
    throw new InputError({
      code: 'no-pairs',
      problem: 'There are no true pairs.',
      fix: 'Give a left id and a right id on each row.',
    });
  }

  const otherSide = side === 'left' ? 'right' : 'left';
  const [wanted, swapped] = [new WantedPairs(truth, side), new WantedPairs(truth, otherSide)];
  let longest = 0;
  await readEntries(options, (owner, partner, rank) => {
    longest = Math.max(longest, rank);
    wanted.note(owner, partner, rank);
    swapped.note(owner, partner, rank);
  });

  const { pairs, ranks } = wanted.found();
  if (ranks.length < pairs / 2 && swapped.found().ranks.length > 2 * ranks.length) {
    onNote({
      level: 'warning',
      code: 'sides-swapped',
      message: `Far more pairs are found the other way round.`,
      fix: `If these are ${otherSide} lists, say so with the side.`,
    });
  }
  const cuts = new Set([...CUTS, Math.max(1, longest)].sort((a, b) => a - b));
  const recall = Array.from(cuts, (k) => {
    const found = ranks.filter((rank) => rank <= k).length;
    return { k, found, recall: found / pairs };
  });
  return { pairs, recall };
}

/** The distinct true pairs, as one side's lists would hold them, each with the best rank at which it was seen. */
class WantedPairs {
  private readonly ranksByOwner = new Map<string, Map<string, number>>();

  constructor(truth: IdPair[], side: Side) {
    for (const [left, right] of truth) {
      const [owner, partner] = side === 'left' ? [left, right] : [right, left];
      this.ranksByOwner.set(owner, (this.ranksByOwner.get(owner) ?? new Map<string, number>()).set(partner, Infinity));
    }
  }

  note(owner: string, partner: string, rank: number): void {
    const ranks = this.ranksByOwner.get(owner) ?? this.ranksByOwner.get(unguardFormula(owner));
    if (!ranks) return;
    const id = ranks.has(partner) ? partner : unguardFormula(partner);
    if (rank < (ranks.get(id) ?? 0)) ranks.set(id, rank);
  }

  found(): { pairs: number; ranks: number[] } {
    const ranks = [...this.ranksByOwner.values()].flatMap((wanted) => [...wanted.values()]);
    return { pairs: ranks.length, ranks: ranks.filter(Number.isFinite) };
  }
}

type OnEntry = (owner: string, partner: string, rank: number) => void;

async function readEntries(options: EvaluateOptions, onEntry: OnEntry): Promise<void> {
  const { matches, signal } = options;
  if (isFile(matches)) return readTableEntries(await readTable(matches, { ...options, holdsLists: true }), onEntry);
  for await (const list of matches) {
    signal?.throwIfAborted();
    for (const { referenceId, rank } of list.matches) onEntry(list.referenceId, referenceId, rank);
  }
}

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
