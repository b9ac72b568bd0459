import { editableModel } from '../../../model/fit.js';
import { readInference } from '../../../store/groups.js';
import type { Group } from '../../api/group.js';
import type { CallOptions } from '../../api/input.js';
import type { Target } from '../context.js';
import { fitNow, readNodes } from './live-snapshot.js';
import { readGroup } from '../read-group.js';

/** The frozen fit; or, for a model that no cycle has fitted yet, the fit that the next one would make. */
export async function describeModel(
  target: Target,
  { signal, onNote }: CallOptions,
): ReturnType<Group['describeModel']> {
  const { group, frozen } = await readGroup(target, async (session, group) => {
    if (!group.modelIsFitted) return { group };
    const inference = await readInference(session, group.id);
    const fitted = (await target.fits.of(session, group))!;
    return {
      group,
      frozen: { fitted, fields: group.model.fields ?? inference!.fields, reasons: inference?.reasons ?? [] },
    };
  });
  const { fitted, fields, reasons } =
    frozen ?? (await fitNow(group, group.model, await readNodes(target, group.model, signal), onNote));
  return { model: editableModel({ ...group.model, fields }, fitted), reasons, columns: fitted.columns };
}
