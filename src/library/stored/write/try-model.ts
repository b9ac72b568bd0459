import { resolveColumn } from '../../../core/column-name.js';
import { InputError } from '../../../core/errors.js';
import type { Remote } from '../../../core/long-work/run-on-thread.js';
import type { GroupNodes } from '../../../core/node-table.js';
import type { Note, OnNote } from '../../../core/notes.js';
import { loadToFit } from '../../../loading/fit-nodes.js';
import { type PageCaller, pagesFrom } from '../../../loading/thread-pages.js';
import { storedIdNames } from '../../../model/id-names.js';
import { isBipartite, type MatchTypeFacts } from '../../../model/match-type.js';
import type { Preset } from '../../../model/model.js';
import { settleModel } from '../../../model/settle-model.js';
import { reportCells } from '../../../snapshot/report-cells.js';
import { Snapshot } from '../../../snapshot/snapshot.js';
import type { GroupSetup } from '../../../store/groups.js';
import { ignoreNote } from '../../arguments.js';

export interface Trial extends MatchTypeFacts, Pick<GroupSetup, 'idColumns'> {
  preset?: Preset;
  strict?: boolean;
  memoryBytes?: number;
  /** Whether the import has a right side, though it may be empty. */
  givesRight: boolean;
}

/** Fits a model to all of a group's nodes, as its next cycle will, but refuses what the cycle would only warn of. */
export function tryModel(trial: Trial, nodes: GroupNodes, onNote: OnNote): void {
  const { model, preset, strict, memoryBytes } = trial;
  const hasRight = trial.givesRight || nodes.right.size > 0;
  const bipartite = isBipartite(trial) ?? hasRight;
  const sideIsToCome = nodes.left.size === 0 || (bipartite && !hasRight);
  const { fitted } = settleModel(model, nodes, {
    preset,
    bipartite,
    lackingColumn: sideIsToCome ? 'warning' : 'error',
    strict,
    idNames: storedIdNames(model, trial.idColumns),
    // With one side of two, inference would tell of choices that the cycle will not make.
    onNote: sideIsToCome ? ignoreNote : onNote,
  });
  reportCells(new Snapshot(fitted, nodes, [], { memoryBytes }), { strict, onNote });
}

/** A fit's other faults, such as a lacking column, are left to the cycle: more nodes may come before it. */
export function ambiguityOf(trial: Trial, nodes: GroupNodes): InputError | undefined {
  const { model, preset } = trial;
  const bipartite = isBipartite(trial) ?? nodes.right.size > 0;
  const idNames = storedIdNames(model, trial.idColumns);
  try {
    settleModel(model, nodes, { preset, bipartite, lackingColumn: 'warning', idNames, onNote: ignoreNote });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (error.code === 'ambiguous-spelling') return error;
  }
  return undefined;
}

/** Runs on a thread: tries a model on the stored nodes, or only its spellings. */
export default async function tryOnStored(
  trial: Trial & Pick<GroupSetup, 'blankColumns'> & { triesModel: boolean },
  caller: Remote<PageCaller>,
): Promise<void> {
  const onNote = (note: Note): void => void caller.onNote(note);
  const request = { model: trial.model, bipartite: isBipartite(trial) };
  const { nodes } = await loadToFit(() => pagesFrom(caller), request, { onNote });
  for (const side of ['left', 'right'] as const) {
    for (const name of trial.blankColumns[side] ?? []) {
      if (resolveColumn(name, nodes[side].columns.keys()) === undefined) nodes[side].column(name);
    }
  }
  if (trial.triesModel) return tryModel(trial, nodes, onNote);
  const ambiguity = ambiguityOf(trial, nodes);
  if (ambiguity) throw ambiguity;
}
