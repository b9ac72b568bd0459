import type { MatchOptions } from './library/api/input.js';
import type { MatchList } from './library/api/lists.js';
import type { Matchloom } from './library/api/matchloom.js';
import type { Settings } from './core/settings.js';

export { InputError, LimitError, MatchloomError, NotFoundError, TransientError } from './core/errors.js';

export type { ErrorCode, NoteCode } from './core/codes/codes.js';
export type { Field } from './comparators/field.js';
export type { CycleOptions, Group, ImportOptions } from './library/api/group.js';
export type { MatchOptions, Page, Source } from './library/api/input.js';
export type {
  Emptiness,
  FieldShare,
  ListSummary,
  Match,
  MatchList,
  PairExplanation,
  StoredList,
} from './library/api/lists.js';
export type { Matchloom } from './library/api/matchloom.js';
export type { Cycle, Domain, GroupStatus, ImportReport, Key, StoredNode, Verification } from './library/api/records.js';
export type { Model } from './model/model.js';
export type { Note, Progress } from './core/notes.js';
export type { ReadOptions } from './core/read-options.js';
export type { Rule } from './rules/rule.js';
export type { Settings } from './core/settings.js';
export type { Side } from './core/node-table.js';

/** For every node of one side, its most compatible partners. Lists come in the order of the rows, empty ones too. */
export async function match(options: MatchOptions): Promise<MatchList[]> {
  // Loaded late, so that a program that only runs cycles loads no file readers.
  return (await import('./library/match.js')).match(options);
}

/**
 * Opens the stored groups: on the Postgres server at `databaseUrl`, or else embedded, in the directory `data`. A setting
 * that is not given comes from its `MATCHLOOM_` variable, or from its default.
 */
export async function open(settings?: Partial<Settings>): Promise<Matchloom> {
  // Loaded late, so that a program that only calls `match` loads no database.
  const { openMatchloom } = await import('./library/open.js');
  return openMatchloom(settings);
}
