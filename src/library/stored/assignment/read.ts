import { NotFoundError } from '../../../core/errors.js';
import type { FittedModel } from '../../../model/fitted-model.js';
import {
  findPublished,
  type PublishedRun,
  readRunFit,
  type StandingRow,
  standingRows,
  standingRowsAfter,
} from '../../../store/assignment/read.js';
import { findRun } from '../../../store/assignment/runs.js';
import type { Session } from '../../../store/connection/database.js';
import type { GroupRow } from '../../../store/groups.js';
import type { AssignmentRow, AssignmentSummary } from '../../api/assignment.js';
import type { FileOptions } from '../../api/files.js';
import type {
  AssignmentFilter,
  AssignmentPage,
  AssignmentPageOptions,
  StoredAssignment,
} from '../../api/stored-assignment.js';
import { type ShownAssignment, withValues } from '../../results/assignment-rows.js';
import { checkColumnNames } from '../../results/node-columns.js';
import type { Target } from '../context.js';
import { checkedName } from '../names.js';
import { readPage } from '../paging.js';
import { readGroup } from '../read-group.js';
import { inCommonOf } from '../read/node-values.js';
import { showAll, showPage } from './shown-nodes.js';

export interface OpenAssignment {
  published: Omit<StoredAssignment, 'rows'>;
  shown: ShownAssignment;
}

const LOSSES = {
  'partner-removed': 'Its partner has since been removed.',
  'pair-excluded': 'Its pair has since been excluded.',
};

const NONE_YET = { assignedAt: null, round: null, settings: null, summary: null, next: null };

/** The latest run, and a page of the assignment, as of one moment. */
export function readAssignment(target: Target, options: AssignmentPageOptions): Promise<AssignmentPage> {
  const wanted = checkColumnNames(options.with);
  return readGroup(scoped(target, options), async (session, group) => {
    const found = await find(session, group, options);
    const run = (await findRun(session, group.id, options.round)) ?? null;
    if (!found) return { run, ...NONE_YET, rows: [] };
    const isWhole = options.limit === undefined && options.cursor === undefined;
    const { rows, next } = isWhole
      ? { rows: await allRows(session, found, options), next: null }
      : await pageOfRows(session, found, options);
    if (wanted.length === 0) return { run, ...publicFacts(found), rows, next };
    const shown = isWhole
      ? await showAll(session, group, found, rows, wanted)
      : await showPage(session, group, found, rows, wanted);
    return { run, ...publicFacts(found), rows: withValues(shown, wanted), next };
  });
}

/** All the rows, with what a file of them needs. */
export async function openAssignment(target: Target, options: AssignmentFilter & FileOptions): Promise<OpenAssignment> {
  const wanted = options.format === 'xlsx' ? 'all' : checkColumnNames(options.with);
  const {
    group: ofRun,
    found,
    shown,
    fit,
  } = await readGroup(scoped(target, options), async (session, group) => {
    const run = await find(session, group, options);
    if (!run) throw noAssignment(group);
    return {
      group,
      found: run,
      shown: await showAll(session, group, run, await allRows(session, run, options), wanted),
      fit:
        wanted === 'all'
          ? ((JSON.parse((await readRunFit(session, run.id)) ?? 'null') as FittedModel | null) ?? undefined)
          : undefined,
    };
  });
  const tables = { group: ofRun, owners: shown.owners.table, partners: shown.partners.table };
  const memoryBytes = target.settings.memoryBudget * 2 ** 20;
  const inCommon = fit && (await inCommonOf(fit, tables, { side: 'left', memoryBytes, signal: options.signal }));
  return { published: publicFacts(found), shown: { ...shown, inCommon } };
}

function scoped(target: Target, { signal }: AssignmentFilter): Target {
  return { ...target, database: target.database.for({ signal }) };
}

async function find(session: Session, group: GroupRow, { round }: AssignmentFilter): Promise<PublishedRun | undefined> {
  const found = await findPublished(session, group.id, round === undefined ? round : checkedName('round', round));
  if (found || round === undefined) return found;
  throw new NotFoundError({
    code: 'no-such-round',
    problem: `The group ${JSON.stringify(group.name)} has no round ${JSON.stringify(round)}.`,
    fix: 'Check the name.',
  });
}

export function noAssignment({ name }: GroupRow): NotFoundError {
  return new NotFoundError({
    code: 'no-assignment',
    problem: `The group ${JSON.stringify(name)} has no assignment yet.`,
    fix: 'Assign it first.',
  });
}

function publicFacts({ assignedAt, round, settings, keep, summary }: PublishedRun): OpenAssignment['published'] {
  return { assignedAt, round, settings: { ...settings, keep }, summary: summary as AssignmentSummary };
}

function publicRow({ loss, ...row }: StandingRow): AssignmentRow {
  return loss ? { ...row, reason: LOSSES[loss] } : row;
}

async function allRows(session: Session, { id }: PublishedRun, { status }: AssignmentFilter): Promise<AssignmentRow[]> {
  const rows: AssignmentRow[] = [];
  for await (const page of standingRows(session, id, status)) rows.push(...page.map(publicRow));
  return rows;
}

/** A node's rows are never split between pages. */
async function pageOfRows(
  session: Session,
  { id }: PublishedRun,
  options: AssignmentPageOptions,
): Promise<{ rows: AssignmentRow[]; next: string | null }> {
  const { items, next } = await readPage<AssignmentRow[]>(
    options,
    (rows) => rows[0].referenceId,
    async (range) => {
      const nodes: AssignmentRow[][] = [];
      for (const row of await standingRowsAfter(session, id, { ...range, status: options.status })) {
        if (nodes.at(-1)?.[0].referenceId !== row.referenceId) nodes.push([]);
        nodes.at(-1)!.push(publicRow(row));
      }
      return nodes;
    },
    (rows) => JSON.stringify(rows).length,
  );
  return { rows: items.flat(), next };
}
