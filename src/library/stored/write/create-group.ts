import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../../core/errors.js';
import type { Model } from '../../../model/model.js';
import { ensureGroup, saveSetup } from '../../../store/groups.js';
import type { Target } from '../context.js';

/** A deployment can run it again, and it never replaces a model. */
export function createGroup({ database, name }: Target, model: Model | undefined): Promise<{ created: boolean }> {
  return database.transaction(async (session) => {
    const { group, created } = await ensureGroup(session, name);
    if (created && model) await saveSetup(session, group, { model });
    if (created || !model || isDeepStrictEqual(JSON.parse(JSON.stringify(model)), group.model)) return { created };
    throw new InputError({
      code: 'group-exists',
      problem: `There is a group ${JSON.stringify(name.name)} already, with another model.`,
      fix: 'Choose another name, or set the model of that group.',
    });
  });
}
