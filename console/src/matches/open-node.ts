import type { NodeKey } from '../api/group-api.js';
import type { Person } from '../api/shapes.js';
import type { OpenGroup } from '../group/open-group.js';

export interface OpenNode extends OpenGroup {
  node: NodeKey;
}

export type SetExcluded = (other: Person, excluded: boolean) => void;
