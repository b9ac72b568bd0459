import { afterAll, beforeAll, describe } from 'vitest';
import { type Matchloom, match, type MatchOptions, type Note, open } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';

export type Input = Omit<MatchOptions, 'onNote'>;

export interface Outcome {
  /** `[id, matched id, score]`, each list best first. */
  rows: [string, string, number][];
  /** The ids of the left nodes. */
  ids: string[];
  notes: Note[];
}

export type Run = (input: Input) => Promise<Outcome>;

function outcomeOf(
  lists: { referenceId: string; matches: { referenceId: string; score: number }[] }[],
  notes: Note[],
): Outcome {
  return {
    rows: lists.flatMap(({ referenceId, matches }) =>
      matches.map((entry): Outcome['rows'][number] => [referenceId, entry.referenceId, entry.score]),
    ),
    ids: lists.map(({ referenceId }) => referenceId),
    notes,
  };
}

/** Runs the same tests on files alone, and through a stored group. */
export function describeBothWays(define: (run: Run) => void) {
  describe('through match', () =>
    define(async (input) => {
      const notes: Note[] = [];
      return outcomeOf(await match({ ...input, threads: 1, onNote: (note) => notes.push(note) }), notes);
    }));

  describeOnPostgres('through a stored group', (databases) => {
    let loom: Matchloom;
    let groups = 0;
    beforeAll(async () => void (loom = await open({ ...(await databases.create()), threads: 1 })));
    afterAll(() => loom?.close());

    define(async ({ exclusions, ...input }) => {
      const notes: Note[] = [];
      const onNote = (note: Note) => notes.push(note);
      const group = loom.group(`group-${groups++}`);
      await group.import({ ...input, onNote });
      if (exclusions) await group.exclude(exclusions);
      await group.cycle({ onNote });
      const lists: Parameters<typeof outcomeOf>[0] = [];
      for await (const list of group.export()) lists.push(list);
      return outcomeOf(lists, notes);
    });
  });
}
