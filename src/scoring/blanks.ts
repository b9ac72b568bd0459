// A field's `ifBlank`: the similarity where a value is missing, which comparators leave at 0.
import type { AddSimilarities, Operands } from '../comparators/comparator.js';
import { isMissing } from '../comparators/encoded.js';
import { COMPARATORS } from '../comparators/registry.js';
import type { FittedField } from '../model/fitted-model.js';

export interface Blanks {
  isOwnerBlank: (owner: number) => boolean;
  isPartnerBlank: (partner: number) => boolean;
  /** The similarity where the owner's value is missing, the partner's, or both. */
  ofOwner: number;
  ofPartner: number;
  ofBoth: number;
}

export function blanksOf(field: FittedField, { mine, theirs, mineIsColumn }: Operands): Blanks | undefined {
  if (!field.ifBlank) return undefined;
  const [own, other] = mineIsColumn ? [0, 1] : [1, 0];
  const only = COMPARATORS[field.compare].readsOnly?.(field.fitted);
  return {
    isOwnerBlank: (owner) => only !== other && isMissing(mine, owner),
    isPartnerBlank: (partner) => only !== own && isMissing(theirs, partner),
    ofOwner: field.ifBlank[own],
    ofPartner: field.ifBlank[other],
    ofBoth: Math.min(...field.ifBlank),
  };
}

export function withBlanks(add: AddSimilarities, blanks: Blanks | undefined): AddSimilarities {
  if (!blanks) return add;
  const { isOwnerBlank, isPartnerBlank, ofOwner, ofPartner, ofBoth } = blanks;
  return (owner, partners, count, weight, sums) => {
    const isBlank = isOwnerBlank(owner);
    if (!isBlank) add(owner, partners, count, weight, sums);
    const [ifFilled, ifBlank] = isBlank ? [ofOwner, ofBoth] : [0, ofPartner];
    for (let i = 0; i < count; i++) sums[i] += weight * (isPartnerBlank(partners[i]) ? ifBlank : ifFilled);
  };
}
