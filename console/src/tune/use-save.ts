import { RequestError } from '../api/request.js';
import { type Action, useAction } from '../api/use-action.js';
import type { OpenGroup } from '../group/open-group.js';
import { type Draft, type UpdateDraft, withoutOffFields } from './draft.js';
import { previewList } from './use-preview.js';

export function codeOf(error: unknown): string | undefined {
  return error instanceof RequestError ? error.problem?.code : undefined;
}

export interface Saving extends Action {
  /** `isTried` says that the preview has accepted this very model. */
  save: (draft: Draft, isTried: boolean) => void;
}

/** `reload` reads the stored model again. */
export function useSave(open: OpenGroup, update: UpdateDraft, reload: () => void): Saving {
  const { api, refresh } = open;
  const action = useAction();

  async function store({ model, base }: Draft, isTried: boolean, signal: AbortSignal): Promise<void> {
    const scored = withoutOffFields(model);
    // Only a fit finds numbers and dates that read in two ways.
    if (!isTried) await previewList(open, scored, signal);
    const tag = await api.saveModel(scored, base.tag, signal);
    update((draft) => ({ ...draft, base: { model, tag } }));
    // Should the cycle not start, the page says that the model waits, and offers one.
    void api.startCycle().then(refresh, refresh);
  }

  function save(draft: Draft, isTried: boolean): void {
    action.run(async (signal) => {
      try {
        await store(draft, isTried, signal);
      } catch (error) {
        if (codeOf(error) === 'no-such-group') {
          update(() => undefined);
          refresh();
        }
        throw error;
      } finally {
        reload();
      }
    });
  }
  return { ...action, save };
}
