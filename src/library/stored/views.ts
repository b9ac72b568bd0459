import { getGroup } from '../../store/groups.js';
import { changedAmong, readChangeMark } from '../../store/waiting-changes.js';
import type { GroupViews } from '../api/views.js';
import { checkedId } from '../checked-id.js';
import type { Target } from './context.js';
import { fullExplanations } from './explain/explain.js';

export function groupViews(target: Target): GroupViews {
  const { database, name } = target;
  const groupId = async (): Promise<string> => (await getGroup(database, name)).id;
  const browse = (): Promise<typeof import('./assignment/browse.js')> => import('./assignment/browse.js');
  return {
    ...fullExplanations(target),
    changeMark: async () => readChangeMark(database, await groupId()),
    changedAmong: async (side, ids) => changedAmong(database, await groupId(), side, ids.map(checkedId)),
    capacityColumns: async (side) => (await browse()).capacityColumns(target, side),
    assignmentFigures: async () => (await browse()).assignmentFigures(target),
    assignedNodes: async (filter) => (await browse()).assignedNodes(target, filter),
    setKept: async (pair, isKept) => (await browse()).setKept(target, pair, isKept),
  };
}
