import { InputError } from '../../../core/errors.js';
import type { IdPair } from '../../../core/node-table.js';
import type { GivenPairs } from '../../../core/pairs.js';
import { findRun } from '../../../store/assignment/runs.js';
import { getGroup, type GroupRow } from '../../../store/groups.js';
import type { AssignChoices } from '../../api/assignment.js';
import type { GroupAssignOptions } from '../../api/stored-assignment.js';
import { assignSettings, checkSettingsSuitSides } from '../../assignment/assign-settings.js';
import { readPairs } from '../../sources.js';
import type { Target } from '../context.js';
import { checkedName } from '../names.js';
import { fitStoredPairs, listsOf } from '../write/exclusions.js';

/** What a run is asked to do, checked as far as it can be without the nodes' values. */
export interface Order {
  groupId: string;
  settings: Omit<AssignChoices, 'keep'>;
  /** The pairs to keep, spelt as the nodes spell them. */
  named: IdPair[];
  /** Where they were written, if in a file. */
  namedIn?: Pick<GivenPairs, 'file' | 'lines'>;
  strict?: boolean;
}

export async function takeOrder({ database, name }: Target, options: GroupAssignOptions): Promise<Order> {
  const group = await getGroup(database, name);
  const { keep, ...settings } = await assignSettings(group.model, options);
  const order = { groupId: group.id, settings, named: [], strict: options.strict };
  if (settings.round !== undefined && (await findRun(database, group.id, checkedName('round', settings.round))))
    return order;
  checkSettingsSuitSides(settings, (await listsOf(database, group, 'left')).bipartite);
  if (keep === undefined) return order;
  if (options.keep === undefined) checkNamesNoFile(group);
  const given = await readPairs(keep, options);
  const { pairs } = await database.transaction((session) => fitStoredPairs(session, group, given, options));
  return { ...order, named: pairs, namedIn: { file: given.file, lines: given.lines } };
}

/** Whoever may store a model must not be able to have a server read its files. */
function checkNamesNoFile({ model }: GroupRow): void {
  if (typeof model.assign?.keep !== 'string') return;
  throw new InputError({
    code: 'bad-model',
    problem: 'The "keep" of a stored model is the path of a file, which only a model for files may have.',
    fix: 'Write the pairs in the model, as [["a", "b"]], or give them with the call.',
  });
}
