import type { Side } from '../core/node-table.js';
import type { IdNames } from './computed-columns.js';
import type { Model } from './model.js';

/** Nodes that came by HTTP or SQL have had no id column. */
const USUAL_NAMES = ['id', 'reference_id'];

/** The names under which a stored group's model may read the id. `remembered` are the id columns of its imports. */
export function storedIdNames({ id, partition }: Model, remembered: Partial<Record<Side, string>>): Required<IdNames> {
  const ofSide = (side: Side): string[] =>
    [typeof id === 'object' ? id[side] : id, remembered[side]].filter((name) => name !== undefined);
  const namesOf = (side: Side): string[] => [
    ...(partition ? [...ofSide('left'), ...ofSide('right')] : ofSide(side)),
    ...USUAL_NAMES,
  ];
  return { left: namesOf('left'), right: namesOf('right') };
}
