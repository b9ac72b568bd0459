import type { Field } from '../comparators/field.js';
import { COMPARATORS } from '../comparators/registry.js';
import type { FittedModel } from './fitted-model.js';
import type { Model } from './model.js';

/** Whether a fit may hold a node's values, or a scale that they set. */
export function hasLearntValues({ fields }: Model, fit: FittedModel): boolean {
  const settles = (field: Field, index: number): boolean =>
    Object.entries(COMPARATORS[field.compare].settled(fit.fields[index].fitted)).some(
      ([key, value]) => typeof value === 'number' && !(key in field),
    );
  return !fields || fields.some((field, index) => COMPARATORS[field.compare].quotesValues || settles(field, index));
}
