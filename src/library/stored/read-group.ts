import type { Session } from '../../store/connection/database.js';
import { getGroup, type GroupRow } from '../../store/groups.js';
import type { Target } from './context.js';

/** Runs reads that must all see one moment of a group, and so one whole cycle. */
export function readGroup<Value>(
  { database, name }: Target,
  read: (session: Session, group: GroupRow) => Promise<Value>,
): Promise<Value> {
  return database.transaction(
    async (session) => read(session, await getGroup(session, name)),
    'repeatable read, read only',
  );
}
