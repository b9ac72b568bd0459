import { inSlices } from '../core/long-work/steps.js';
import type { OnNote } from '../core/notes.js';
import type { FittedModel } from '../model/fitted-model.js';
import { storedIdNames } from '../model/id-names.js';
import { fitNodes, type FitRequest } from './fit-nodes.js';
import { type StoredFit, storedFit } from './fit-task.js';
import type { LoadedNodes } from './load-nodes.js';
import { fetchWhole, type LoadedGroup } from './loaded-group.js';
import { type Source, takenPages } from './source.js';
import { runWithPages } from './thread-pages.js';

export interface FitOptions {
  bipartite: boolean;
  strict?: boolean;
  /** Fitting cannot be paused, so a process that serves others does it on a thread. The nodes are then fetched twice. */
  onThread: boolean;
  onNote: OnNote;
}

/** Fits the group's model to its claimed nodes, and gives the group under that fit. */
export async function fitGroup(
  source: Source,
  { bipartite, strict, onThread, onNote }: FitOptions,
): Promise<{ group: LoadedGroup; fit: StoredFit }> {
  const { state, signal } = source;
  const { model, preset, idColumns } = state;
  const request: FitRequest = {
    model,
    preset,
    bipartite,
    strict,
    idNames: storedIdNames(model, idColumns),
    today: state.claimedDay,
  };
  const pages = (): ReturnType<typeof takenPages> => takenPages(source, { moment: 'claimed' });
  let fit: StoredFit;
  let atHand: LoadedNodes | undefined;
  if (onThread) {
    fit = await runWithPages('loading/fit-task.js', request, pages, { signal, onNote });
  } else {
    const { settled, loaded } = await fitNodes(pages, request, { signal, onNote });
    [fit, atHand] = [storedFit(settled), loaded];
  }
  const { encode } = await fetchWhole(
    source,
    'claimed',
    { model: JSON.parse(fit.text) as FittedModel, hash: fit.hash },
    atHand,
  );
  return { group: await inSlices(encode, signal), fit };
}
