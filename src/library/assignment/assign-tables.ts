// An assignment of files or rows, with no database.
import { usableCores } from '../../core/cores.js';
import { InputError } from '../../core/errors.js';
import type { Side } from '../../core/node-table.js';
import type { Part } from '../../model/table-parts.js';
import { fieldLabels, fieldSimilarities } from '../../scoring/explain.js';
import { reportCells } from '../../snapshot/report-cells.js';
import { Snapshot } from '../../snapshot/snapshot.js';
import type { AssignChoices, Assignment, AssignmentSummary, AssignOptions } from '../api/assignment.js';
import type { FileOptions } from '../api/files.js';
import type { ShownNodes } from '../api/runs.js';
import { checkSideHasLists, ignoreNote, MOST_THREADS, sideOf, wholeNumber } from '../arguments.js';
import { fitInput } from '../fit-input.js';
import { givenModel } from '../given-model.js';
import { readExclusions, readKeptPairs } from '../node-pairs.js';
import { assignmentBytes, type ShownAssignment, withValues } from '../results/assignment-rows.js';
import { inCommon } from '../results/in-common.js';
import { wantedColumns } from '../results/node-columns.js';
import { factsOfPair } from '../stored/explain/explanations.js';
import { assignSettings, withCapacities } from './assign-settings.js';
import { decideAssignment } from './decide.js';
import { rowsOfRightSide } from './right-side.js';

export interface AssignmentRun extends ShownAssignment {
  summary: AssignmentSummary;
  snapshot: Snapshot;
}

export async function assignTables(options: AssignOptions): Promise<Assignment> {
  const run = await runAssignment(options);
  const rows = options.with ? withValues(run, options.with) : [...run.rows];
  for (const row of options.explain ? rows : []) {
    if (row.matchedReferenceId === null) continue;
    const [owner, partner] = [
      run.owners.table.rowOf(row.referenceId),
      run.partners.table.rowOf(row.matchedReferenceId),
    ];
    row.fields = factsOfPair(run.snapshot, sideOf(options), owner!, partner!).fields;
  }
  return { rows, summary: run.summary };
}

export async function* exportAssignment(options: AssignOptions & FileOptions): AsyncGenerator<Uint8Array> {
  yield* assignmentBytes(await runAssignment(options), options);
}

export async function runAssignment(options: AssignOptions): Promise<AssignmentRun> {
  const { signal, strict, memoryBytes, onProgress, onNote = ignoreNote } = options;
  const side = sideOf(options);
  const threads = wholeNumber('threads', options.threads ?? usableCores(), MOST_THREADS);
  const model = await givenModel({ ...options, onNote: undefined });
  const settings = await assignSettings(model, options);
  checkNeedsNoGroup(settings);

  const input = await fitInput({ ...options, model: withCapacities(model, settings), overrides: undefined });
  const { nodes, parts, fitted } = input;
  checkSideHasLists(side, fitted.bipartite);
  const exclusions = await readExclusions(input, { ...options, hiddenFrom: 'both' });
  const kept = settings.keep === undefined ? undefined : await readKeptPairs(input, settings.keep, options);

  onProgress?.({ stage: 'index', done: 0 });
  const snapshot = new Snapshot(fitted, nodes, exclusions, { memoryBytes });
  reportCells(snapshot, { strict, onNote });
  const partOf = (of: Side): Part => parts.find((part) => part.side === of)!;
  const [owners, partners] = [side, snapshot.partnerSide(side)].map((of): ShownNodes => ({
    table: nodes[of],
    idColumn: partOf(of).idColumn,
  }));
  // A wrong name is refused before the long part.
  wantedColumns(options.with ?? [], [owners, partners]);

  const placeOfNode = (of: Side, row: number): string => {
    const { table, rows } = partOf(of);
    return `${table.name}, line ${table.lineOf(rows[row])}`;
  };
  const search = { threads, inline: threads === 1, memoryBytes, signal, onProgress, onNote };
  const assignment = await decideAssignment(snapshot, { settings, kept, placeOfNode }, search);
  const similarities = {
    names: fieldLabels(fitted).map((label) => `${label}_similarity`),
    of: (owner: number, partner: number) =>
      fieldSimilarities(snapshot, side, owner, Int32Array.of(partner)).map(([similarity]) => similarity),
  };
  return {
    rows: side === 'left' ? assignment.rows : rowsOfRightSide(assignment, nodes.right.ids),
    summary: assignment.summary,
    snapshot,
    owners,
    partners,
    inCommon: inCommon.bind(undefined, snapshot, side),
    similarities: options.explain ? similarities : undefined,
  };
}

function checkNeedsNoGroup({ keepCurrent, round }: AssignChoices): void {
  if (!keepCurrent && round === undefined) return;
  throw new InputError({
    code: 'bad-argument',
    problem: `Only a stored group has ${keepCurrent ? 'current pairs' : 'rounds'}: a run on files remembers nothing.`,
    fix: `Assign a stored group, or give the last result as the pairs to ${keepCurrent ? 'keep' : 'exclude'}.`,
  });
}
