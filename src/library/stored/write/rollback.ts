import { InputError } from '../../../core/errors.js';
import { getGroup } from '../../../store/groups.js';
import { findPreviousModel, restoreModel } from '../../../store/previous-model.js';
import type { Group } from '../../api/group.js';
import type { Target } from '../context.js';

export function rollback(
  { database, name }: Target,
  check: Parameters<Group['rollbackIf']>[0],
): ReturnType<Group['rollbackIf']> {
  return database.transaction(async (session) => {
    const group = await getGroup(session, name, 'no key update');
    check(group);
    const previous = await findPreviousModel(session, group.id);
    if (!previous) {
      throw new InputError({
        code: 'no-previous-model',
        problem: `The group ${JSON.stringify(name.name)} has had no other model.`,
        fix: 'Give it the model that you want.',
      });
    }
    const hasFit = await restoreModel(session, group, previous);
    return { id: group.id, model: previous.model, preset: previous.preset, hasFit };
  });
}
