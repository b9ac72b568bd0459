import type { GroupApi } from '../api/group-api.js';
import type { Group, Side } from '../api/shapes.js';
import type { Place } from '../app/address.js';

/** What every view of a group is given. */
export interface OpenGroup {
  api: GroupApi;
  group: Group;
  place: Place;
  side: Side;
  /** Changes whenever a list may have. */
  version: string;
  /** Reads the group's status again, after a write. */
  refresh: () => void;
}
