import { createHash } from 'node:crypto';
import type { Remote } from '../core/long-work/run-on-thread.js';
import type { GroupNodes } from '../core/node-table.js';
import type { FittedModel } from '../model/fitted-model.js';
import type { SettledModel } from '../model/settle-model.js';
import { fitNodes, type FitRequest } from './fit-nodes.js';
import { loadNodes, wantedBy } from './load-nodes.js';
import { type PageCaller, pagesFrom } from './thread-pages.js';

/** A fit as it is stored. */
export interface StoredFit {
  text: string;
  hash: string;
  bipartite: boolean;
  inference: Pick<SettledModel, 'fields' | 'reasons'>;
}

export function storedFit({ fitted, fields, reasons }: SettledModel): StoredFit {
  const text = JSON.stringify(fitted);
  const hash = createHash('sha256').update(text).digest('base64url');
  return { text, hash, bipartite: fitted.bipartite, inference: { fields, reasons } };
}

/** Runs on a thread. */
export default async function fitTask(request: FitRequest, caller: Remote<PageCaller>): Promise<StoredFit> {
  return storedFit((await fitForCaller(request, caller)).settled);
}

/** `fitNodes` on a thread, with the caller's pages. */
export function fitForCaller(request: FitRequest, caller: Remote<PageCaller>): ReturnType<typeof fitNodes> {
  return fitNodes(() => pagesFrom(caller), request, { onNote: (note) => void caller.onNote(note) });
}

/** The caller's nodes under `fitted`; or, without one, under a new fit. */
export async function nodesUnderFit(
  request: FitRequest,
  fitted: FittedModel | undefined,
  caller: Remote<PageCaller>,
): Promise<{ fitted: FittedModel; nodes: GroupNodes }> {
  if (fitted) return { fitted, nodes: (await loadNodes(pagesFrom(caller), wantedBy(fitted))).nodes };
  const { settled, loaded } = await fitForCaller(request, caller);
  return { fitted: settled.fitted, nodes: loaded.nodes };
}
