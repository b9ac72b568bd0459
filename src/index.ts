import type { Assignment, AssignOptions } from './library/api/assignment.js';
import type { EvaluateOptions, Evaluation } from './library/api/evaluation.js';
import type { FileOptions } from './library/api/files.js';
import type { InferOptions, InferredModel } from './library/api/inference.js';
import type { MatchOptions, Source } from './library/api/input.js';
import type { LearnedModel, LearnOptions } from './library/api/learning.js';
import type { Clusters, EvaluateLinksOptions, LinkEvaluation, LinkOptions, Links } from './library/api/linking.js';
import type { MatchList } from './library/api/lists.js';
import type { Matchloom } from './library/api/matchloom.js';
import type { Settings } from './core/settings.js';

export { InputError, LimitError, MatchloomError, NotFoundError, TransientError } from './core/errors.js';

export type { ErrorCode, NoteCode } from './core/codes/codes.js';
export type { Field } from './comparators/field.js';
export type { Assignment, AssignmentRow, AssignmentSummary, AssignOptions } from './library/api/assignment.js';
export type { EvaluateOptions, Evaluation } from './library/api/evaluation.js';
export type { StoredExclusion } from './library/api/exclusions.js';
export type { ChangePage, ListChange } from './library/api/feed.js';
export type { ExportOptions, FileOptions } from './library/api/files.js';
export type { Follow, FollowOptions } from './library/api/follows.js';
export type { InferOptions, InferredModel } from './library/api/inference.js';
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
export type { LearnedModel, LearnOptions } from './library/api/learning.js';
export type {
  ClusterRow,
  Clusters,
  EvaluateLinksOptions,
  LinkEvaluation,
  LinkOptions,
  LinkRow,
  Links,
} from './library/api/linking.js';
export type { Matchloom } from './library/api/matchloom.js';
export type { ImportPreview, NodeChange } from './library/api/imports.js';
export type { Cycle, Domain, GroupStatus, ImportReport, Key, StoredNode, Verification } from './library/api/records.js';
export type { LoadReport } from './library/api/dumps.js';
export type { ModelTrial } from './library/api/trials.js';
export type { Scope } from './core/scopes.js';
export type { Model } from './model/model.js';
export type { Note, Progress } from './core/notes.js';
export type { ReadOptions } from './core/read-options.js';
export type { Rule } from './rules/rule.js';
export type { Settings } from './core/settings.js';
export type { Side } from './core/node-table.js';

// Each function loads its code when it is first called, so that a program pays only for what it uses.

/** For every node of one side, its most compatible partners. Lists come in the order of the rows, empty ones too. */
export async function match(options: MatchOptions): Promise<MatchList[]> {
  const lists: MatchList[] = [];
  for await (const list of streamMatches(options)) lists.push(list);
  return lists;
}

/** The lists of `match`, one at a time, in bounded memory. Leaving the loop stops the search. */
export async function* streamMatches(options: MatchOptions): AsyncIterable<MatchList> {
  yield* (await import('./library/match.js')).streamMatches(options);
}

/** The lists of `match` as the bytes of a file: CSV, JSON Lines or a workbook. */
export async function* exportMatches(options: MatchOptions & FileOptions): AsyncIterable<Uint8Array> {
  yield* (await import('./library/match.js')).exportMatches(options);
}

/** Who is paired with whom: as many pairs as the capacities allow, and the best of all such. */
export async function assign(options: AssignOptions): Promise<Assignment> {
  return (await import('./library/assignment/assign-tables.js')).assignTables(options);
}

/** The rows of `assign` as the bytes of a file: CSV, JSON Lines or a workbook. */
export async function* exportAssignment(options: AssignOptions & FileOptions): AsyncIterable<Uint8Array> {
  yield* (await import('./library/assignment/assign-tables.js')).exportAssignment(options);
}

/** Which rows are the same thing: of two sides, links from one to one; of one, clusters. It needs no labels or threshold. */
export function link(options: LinkOptions & { right: Source }): Promise<Links>;
export function link(options: LinkOptions): Promise<Links | Clusters>;
export async function link(options: LinkOptions): Promise<Links | Clusters> {
  return (await import('./library/linking/link-tables.js')).linkTables(options);
}

/** The rows of `link` as the bytes of a file: CSV, JSON Lines or a workbook. */
export async function* exportLinks(options: LinkOptions & FileOptions): AsyncIterable<Uint8Array> {
  yield* (await import('./library/linking/link-tables.js')).exportLinks(options);
}

/** A model whose weights are fitted to pairs that are known to be good. */
export async function learn(options: LearnOptions): Promise<LearnedModel> {
  return (await import('./library/learning/learn.js')).learn(options);
}

/** The model that `match` would use on the same input, and why each column is used or left out. */
export async function inferModel(options: InferOptions): Promise<InferredModel> {
  return (await import('./library/infer-model.js')).inferModel(options, options);
}

/** How many of the known pairs the lists hold, and how high. */
export function evaluate(options: EvaluateOptions): Promise<Evaluation>;
/** The precision, recall and F1 of links or clusters. */
export function evaluate(options: EvaluateLinksOptions): Promise<LinkEvaluation>;
export async function evaluate(options: EvaluateOptions | EvaluateLinksOptions): Promise<Evaluation | LinkEvaluation> {
  if ('links' in options) return (await import('./library/linking/evaluate-links.js')).evaluateLinks(options);
  return (await import('./library/evaluate.js')).evaluate(options);
}

/**
 * Opens the stored groups: on the Postgres server at `databaseUrl`, or else embedded, in the directory `data`. A setting
 * that is not given comes from its `MATCHLOOM_` variable, or from its default.
 */
export async function open(settings?: Partial<Settings>): Promise<Matchloom> {
  const { openMatchloom } = await import('./library/open.js');
  return openMatchloom(settings);
}
