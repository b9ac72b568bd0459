// A fit holds some of the nodes' values: words and grams, ordered levels, and scales. None may outlast an erasure.
import { fitField } from '../model/fit.js';
import { withComputed } from '../model/computed-columns.js';
import { loadNodes, wantedBy } from '../loading/load-nodes.js';
import { takenPages } from '../loading/source.js';
import type { SettledModel } from '../model/settle-model.js';
import { sidesOf } from '../model/side-samples.js';
import { cellText } from '../core/cell.js';
import { InputError } from '../core/errors.js';
import { normaliseCategory } from '../values/category.js';
import type { Cycle } from './cycle.js';

/** For when a new fit has failed: the last one, with each field fitted again to the nodes that are left. */
export async function withoutErasedValues(cycle: Cycle, last: SettledModel): Promise<SettledModel> {
  const { model, claimedDay } = cycle.state;
  const { nodes } = await loadNodes(takenPages(cycle, { moment: 'claimed' }), wantedBy(last.fitted), cycle.signal);
  const { left, right } = sidesOf(withComputed(nodes, last.fitted.computed, model.today ?? claimedDay), last.fitted);
  const fields = last.fields.map((field, index) => {
    if (model.fields || field.compare !== 'number' || !field.levels) return field;
    const { column, against } = last.fitted.fields[index];
    const held = new Set<string>();
    for (const sample of [left.sample(column), right.sample(against)])
      for (let node = 0; node < sample.size; node++) held.add(normaliseCategory(cellText(sample.cells(node)[0])));
    const levels = field.levels.filter((level) => held.has(normaliseCategory(level)));
    return { ...field, levels, scale: Math.max(1, levels.length - 1) };
  });
  const fitted = last.fitted.fields.map((before, index) => {
    // The field of allowances is the fit's own.
    if (index >= fields.length) return before;
    try {
      return fitField(fields[index], left, right);
    } catch (error) {
      // Only dates and numbers can fail, and their fit quotes no value.
      if (error instanceof InputError) return before;
      throw error;
    }
  });
  const reasons = last.reasons.map((reason) => ({ ...reason, reason: 'as an earlier fit chose' }));
  return { fields, reasons, fitted: { ...last.fitted, fields: fitted } };
}
