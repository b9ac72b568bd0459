import { useEffect, useReducer } from 'preact/hooks';
import type { Field, Model, SavedModel } from '../api/shapes.js';

/** A model as it is typed. It may hold fields that are off, and values that their controls mark as wrong. */
export interface Draft {
  model: Model;
  /** The stored model that it was begun from. */
  base: { model: Model; tag: string };
}

/** By group id, so that a look at another view loses no edit. */
const drafts = new Map<string, Draft>();

addEventListener('beforeunload', (event) => {
  if ([...drafts.values()].some(isEdited)) event.preventDefault();
});

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export const isOn = ({ weight }: Field): boolean => weight !== 0;

export function isEdited({ model, base }: Draft): boolean {
  return changedKeys(base.model, model).length > 0;
}

export function changedKeys(before: Model, after: Model): (keyof Model)[] {
  const keys = Object.keys({ ...before, ...after }) as (keyof Model)[];
  return keys.filter((key) => !isSame(before[key], after[key]));
}

export function withoutOffFields(model: Model): Model {
  return { ...model, fields: model.fields?.filter(isOn) };
}

/** The parts that the draft changed, laid over a model that was saved in the meantime. */
export function rebased({ model, base }: Draft, saved: SavedModel): Draft {
  const changes = changedKeys(base.model, model).map((key) => [key, model[key]] as const);
  return { base: saved, model: { ...saved.model, ...Object.fromEntries(changes) } };
}

/** An update starts from the draft as it then stands, so that a save which ends late overwrites no edit. */
export type UpdateDraft = (update: (draft: Draft) => Draft | undefined) => void;

export function useDraft(groupId: string, saved: SavedModel): [Draft, UpdateDraft] {
  const [, render] = useReducer<number, void>((count) => count + 1, 0);
  const current = (): Draft => drafts.get(groupId) ?? { model: saved.model, base: saved };
  const update: UpdateDraft = (next) => {
    const draft = next(current());
    if (draft) drafts.set(groupId, draft);
    else drafts.delete(groupId);
    render();
  };
  // A draft that was saved stays on show until the server's copy has come.
  useEffect(() => update((draft) => (isEdited(draft) ? draft : undefined)), [saved]);
  return [current(), update];
}
