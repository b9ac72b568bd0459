import type { Model, Preview } from '../api/shapes.js';
import { type Resource, useResource } from '../api/use-resource.js';
import type { OpenGroup } from '../group/open-group.js';
import { type Movements, movementsOf } from './movements.js';

export type Trial = Preview & Movements & { id: string };

/** The list of the chosen person, or else of the first, under `model`. It is `null` where there is nobody. */
export async function tryModel(
  { api, side, place }: OpenGroup,
  model: Model,
  signal: AbortSignal,
): Promise<Trial | null> {
  const id = place.node ?? (await api.find({ side, limit: 1 }, signal)).items.at(0)?.id;
  if (id === undefined) return null;
  const preview = await api.preview({ side, id }, model, signal);
  const ids = preview.matches.map((match) => match.id);
  return { id, ...preview, ...movementsOf(preview.published, ids) };
}

export function usePreview(open: OpenGroup, model: Model): Resource<Trial | null> {
  const inputs = [JSON.stringify(model), open.side, open.place.node, open.version];
  return useResource((signal) => tryModel(open, model, signal), inputs, { debounceMs: 150 });
}
