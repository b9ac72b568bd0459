import { InputError } from '../../core/errors.js';
import type { Session } from '../connection/database.js';
import { ensureGroup, getGroup, type GroupName, type GroupRow, saveSetup } from '../groups.js';
import { raw, sql } from '../sql.js';
import { checkGroupSize } from '../write-nodes.js';
import { type Line, ROW_KINDS, type RowType } from './lines.js';

/** Stores the lines of one group, within the caller's transaction. */
export class GroupLoad {
  readonly counts = { nodes: 0, exclusions: 0, assignments: 0 };
  /** The ids of the last line of each kind that others stand under. */
  private readonly parents: { group: string; fit?: string; assignment?: string };

  static async begin(session: Session, name: GroupName, line: Line<'group'>): Promise<GroupLoad> {
    const { group, created } = await ensureGroup(session, name);
    if (!created) throw groupExists(name);
    return new GroupLoad(session, group, line);
  }

  private constructor(
    private readonly session: Session,
    readonly group: GroupRow,
    private readonly line: Line<'group'>,
  ) {
    this.parents = { group: group.id };
  }

  get hasFit(): boolean {
    return this.parents.fit !== undefined;
  }

  async addFit({ fitted, inference, nodes }: Line<'fit'>): Promise<void> {
    const [{ id }] = await sql<{ id: string }>`
      insert into matchloom.kept_fits (group_id, model_version, fitted, inference, bipartite, fitted_left_count, fitted_right_count)
      values (${this.group.id}, 0, ${JSON.stringify(fitted)}, ${jsonOrNull(inference)}::text::json, ${fitted.bipartite},
              ${nodes.left}, ${nodes.right}) returning id`.rows(this.session);
    this.parents.fit = id;
  }

  async addAssignment(run: Line<'assignment'>): Promise<void> {
    const [{ id }] = await sql<{ id: string }>`
      insert into matchloom.assignment_runs (group_id, status, lock, alive_until, is_current, round, started_at, finished_at,
        bipartite, settings, summary, words, redacted_words, fit)
      values (${this.group.id}, 'published', 0, now(), ${run.current}, ${run.round}, ${run.startedAt}::text::timestamptz,
        ${run.assignedAt}::text::timestamptz, ${run.bipartite}, ${JSON.stringify(run.settings)}::text::json,
        ${JSON.stringify(run.summary)}::text::jsonb, ${JSON.stringify(run.words)}::text::json,
        ${jsonOrNull(run.redactedWords)}::text::json, ${jsonOrNull(run.fitted)}) returning id`.rows(this.session);
    this.parents.assignment = id;
    this.counts.assignments++;
  }

  /** Lines that stand under nothing break a not-null constraint. */
  async addRows(type: RowType, lines: string[]): Promise<void> {
    const { table, under, parent, columns } = ROW_KINDS[type];
    const entries = Object.entries(columns);
    const names = entries.map(([, [column]]) => column).join();
    const members = entries.map(([key, [, sqlType]]) => `"${key}" ${sqlType}`).join();
    await sql`
      insert into ${raw(`matchloom.${table} (${parent}, ${names})`)} select ${this.parents[under]}::uuid, *
      from jsonb_to_recordset(${`[${lines.join()}]`}::text::jsonb) as given (${raw(members)})`.run(this.session);
    if (type === 'node' || type === 'exclusion') this.counts[`${type}s`] += lines.length;
  }

  /** The model comes last. Under its partition, a node that is written would move, and could replace another. */
  async finish(): Promise<void> {
    const { session, group, line } = this;
    await saveSetup(session, group, line);
    // A new partition guesses whether the sides share their ids.
    await sql`update matchloom.groups set sides_share_ids = ${line.sidesShareIds} where id = ${group.id}`.run(session);
    const { modelVersion } = await getGroup(session, group);
    await sql`
      with fit as (update matchloom.kept_fits set model_version = ${modelVersion} where group_id = ${group.id} returning bipartite)
      update matchloom.group_states set bipartite = coalesce((select bipartite from fit), ${line.bipartite})
      where group_id = ${group.id}`.run(session);
    if (line.feed) await sql`select matchloom.set_feed(${group.id}, true)`.run(session);
    await checkGroupSize(session, group.id);
  }
}

function jsonOrNull(value: object | null): string | null {
  return value && JSON.stringify(value);
}

function groupExists({ domain, name }: GroupName): InputError {
  return new InputError({
    code: 'group-exists',
    problem: `There is already a group ${JSON.stringify(name)} in the domain ${JSON.stringify(domain)}. Nothing was stored.`,
    fix: 'Load it under another name or in another domain, or drop that group first.',
  });
}
