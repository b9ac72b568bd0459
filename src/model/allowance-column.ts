import type { FittedField, FittedModel } from './fitted-model.js';

/** The column in which balance keeps each node's allowance. No user's column can be it, since none has a NUL in its name. */
export const ALLOWANCE_COLUMN = '\0allowance';
export const ALLOWANCE_LABEL = '(allowance)';
export const ALLOWANCE_DECIMALS = 5;

export function hasAllowances({ fields }: FittedModel): boolean {
  return fields.some(isAllowance);
}

export function withoutAllowances(model: FittedModel): FittedModel {
  return { ...model, fields: model.fields.filter((field) => !isAllowance(field)) };
}

function isAllowance({ column, against }: FittedField): boolean {
  return [...column, ...against].includes(ALLOWANCE_COLUMN);
}
