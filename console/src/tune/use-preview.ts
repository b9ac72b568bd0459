import type { Model, Preview } from '../api/shapes.js';
import { type Resource, useResource } from '../api/use-resource.js';
import type { OpenGroup } from '../group/open-group.js';
import { type Movements, movementsOf } from './movements.js';

export type ListPreview = Preview & Movements & { id: string };

const idsOf = ({ matches }: Preview): string[] => matches.map(({ id }) => id);

/** The list of the chosen person, or else of the first, under `model`. It is `null` where there is nobody. */
export async function previewList(
  { api, side, place }: OpenGroup,
  model: Model,
  signal: AbortSignal,
): Promise<(Preview & { id: string }) | null> {
  async function of(id?: string): Promise<(Preview & { id: string }) | null> {
    const preview = id === undefined ? null : await api.preview({ side, id }, model, signal);
    return preview && { ...preview, id: id! };
  }
  return (await of(place.node)) ?? of((await api.find({ side, limit: 1 }, signal)).items.at(0)?.id);
}

export function usePreview(open: OpenGroup, model: Model, saved: Model): Resource<ListPreview | null> {
  const { api, side, place, version } = open;
  async function load(signal: AbortSignal): Promise<ListPreview | null> {
    const preview = await previewList(open, model, signal);
    if (!preview) return null;
    // A preview leaves the balance out, so the list that it is set against must too.
    const unbalanced = saved.balance && model.balance && (await api.preview({ side, id: preview.id }, saved, signal));
    return { ...preview, ...movementsOf(unbalanced ? idsOf(unbalanced) : preview.published, idsOf(preview)) };
  }
  return useResource(load, [JSON.stringify(model), side, place.node, version], { debounceMs: 150 });
}
