import { columnKey } from '../core/column-name.js';
import { joinSpellings } from '../core/join-spellings.js';
import { LIMITS } from '../core/limits.js';
import { inSlices } from '../core/long-work/steps.js';
import type { Side } from '../core/node-table.js';
import type { OnNote } from '../core/notes.js';
import { readsColumn } from '../model/model-columns.js';
import type { Model, Preset } from '../model/model.js';
import { type SettledModel, settleModel, type SettleOptions } from '../model/settle-model.js';
import { loadNodes, type LoadedNodes, type Pages } from './load-nodes.js';

export interface FitRequest extends Pick<SettleOptions, 'idNames' | 'today'> {
  readonly model: Model;
  readonly preset: Preset;
  /** Undefined leaves it to whether there is a right node. */
  readonly bipartite: boolean | undefined;
  readonly strict?: boolean;
}

const SIDES = ['left', 'right'] as const;

/** Loads stored nodes, and infers and fits a model to them. The nodes keep only the columns that the fit reads. */
export async function fitNodes(
  pages: () => Pages,
  { model, preset, bipartite, strict, idNames, today }: FitRequest,
  { onNote, signal }: { onNote: OnNote; signal?: AbortSignal },
): Promise<{ settled: SettledModel; loaded: LoadedNodes }> {
  const loaded = await loadToFit(pages, { model, bipartite }, { onNote, signal });
  const { nodes } = loaded;
  const settled = settleModel(model, nodes, {
    preset,
    bipartite: bipartite ?? nodes.right.size > 0,
    lackingColumn: 'warning',
    strict,
    idNames,
    today,
    onNote,
  });
  const isRead = readsColumn(settled.fitted);
  for (const { columns } of Object.values(nodes))
    for (const name of columns.keys()) if (!isRead(name)) columns.delete(name);
  return { settled, loaded };
}

/** Stored nodes with the columns that a model names, and those that its inference should weigh. It may read `pages` twice. */
export async function loadToFit(
  pages: () => Pages,
  { model, bipartite }: Pick<FitRequest, 'model' | 'bipartite'>,
  { onNote, signal }: { onNote: OnNote; signal?: AbortSignal },
): Promise<LoadedNodes> {
  const isNamed = readsColumn(model);
  const load = (isCandidate: (name: string, side: Side) => boolean): Promise<LoadedNodes> =>
    loadNodes(
      pages(),
      { bipartite: bipartite ?? true, isRead: (name, side) => isCandidate(name, side) || isNamed(name) },
      signal,
    );

  // Most groups have few columns, and one pass reads them all. Of a wider one it counts which are worth a second.
  const room = { left: LIMITS.rareColumns.aboveColumns, right: LIMITS.rareColumns.aboveColumns };
  let loaded = await load((_, side) => (!model.fields || model.people === true) && room[side]-- > 0);
  const candidates = { left: candidateColumns(loaded, 'left'), right: candidateColumns(loaded, 'right') };
  if (SIDES.some((side) => room[side] < 0)) {
    const keys = { left: new Set(candidates.left.map(columnKey)), right: new Set(candidates.right.map(columnKey)) };
    loaded = await load((name, side) => keys[side].has(columnKey(name)));
    notePassedOver(loaded, onNote);
  }

  for (const side of SIDES) {
    // A written model's fit needs only the names of the others.
    for (const name of candidates[side]) loaded.nodes[side].column(name);
    await inSlices(joinSpellings(loaded.nodes[side]), signal);
  }
  return loaded;
}

/** The fullest columns, so that one odd node takes no other's place, in whatever order the nodes come. */
function candidateColumns({ nodes, columns }: LoadedNodes, side: Side): string[] {
  const { aboveColumns, share } = LIMITS.rareColumns;
  const fewest = columns[side].length > aboveColumns ? share * nodes[side].size : 0;
  const ranked = columns[side]
    .filter(({ filled }) => filled >= fewest)
    .sort((a, b) => b.filled - a.filled || (a.name < b.name ? -1 : 1));
  return ranked.slice(0, LIMITS.columns).map(({ name }) => name);
}

function notePassedOver({ columns }: LoadedNodes, onNote: OnNote): void {
  const count = SIDES.flatMap((side) => columns[side]).filter(({ column }) => !column).length;
  if (count === 0) return;
  onNote({
    level: 'info',
    code: 'rare-columns',
    message: `The group has many columns, so the ${count.toLocaleString('en')} that the fewest nodes fill are left out.`,
    fix: 'To score one, name it in the model.',
  });
}
