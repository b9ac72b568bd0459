import type { GroupApi } from './group-api.js';
import type { Person, Side } from './shapes.js';
import { useResource } from './use-resource.js';

/** Looks up the names of the people on show, up to 1,000. Until a name comes, and where there is none, the id serves. */
export function useNames(
  { api, version }: { api: GroupApi; version: string },
  side: Side,
  ids: string[],
): (id: string) => Person {
  const { value } = useResource(
    async (signal) => ({ side, people: ids.length > 0 ? await api.people(side, ids, signal) : [] }),
    [api, side, JSON.stringify(ids), version],
  );
  const people = new Map(value?.side === side ? value.people.map((person) => [person.id, person]) : []);
  return (id) => people.get(id) ?? { id, name: id };
}
