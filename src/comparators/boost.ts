import { type Comparator, type Operand, type Operands, partnerBound } from './comparator.js';
import type { Points } from './encoded.js';
import type { BoostField } from './field.js';
import { type FittedNumber, number } from './number.js';

interface FittedBoost extends Pick<BoostField, 'from' | 'to'> {
  operand: Operand;
  spelling: FittedNumber;
}

/** The boost of each row of the operand that has one, or NaN; and whether those are the owners. */
function boostsOf({ from, to, operand }: FittedBoost, operands: Operands<Points>): [(row: number) => number, boolean] {
  const isOwn = operands.mineIsColumn === (operand === 0);
  const { coordinates } = isOwn ? operands.mine : operands.theirs;
  return [(row) => Math.max(0, Math.min(1, (coordinates[row] - from) / (to - from))), isOwn];
}

export const boost: Comparator<BoostField, FittedBoost, Points> = {
  options(z) {
    const { column, levels, decimal } = number.options(z);
    const end = z.number().min(-1e100).max(1e100);
    return { column, from: end, to: end, side: z.enum(['left', 'right']).optional(), levels, decimal };
  },

  faultOf({ column, from, to, ifBlank }) {
    if (from === to) return `has "from" equal to "to", so every value of "${column}" would give the same boost`;
    return typeof ifBlank === 'object' ? `reads "${column}" alone, so its "ifBlank" must be one number` : undefined;
  },

  fit({ column, from, to, side, levels, decimal }, samples) {
    const operand = side === 'right' ? 1 : 0;
    const field = { compare: 'number', column, levels, decimal, scale: 1 } as const;
    return { from, to, operand, spelling: number.fit(field, [samples[operand], samples[operand]]) };
  },

  settled: () => ({}),
  reading: ({ spelling }) => number.reading(spelling, 0),
  isDirected: () => true,
  readsOnly: ({ operand }) => operand,

  similarities(fitted, operands) {
    const [boostOf, isOwn] = boostsOf(fitted, operands);
    return (owner, partners, count, weight, sums) => {
      for (let i = 0; i < count; i++) sums[i] += weight * (boostOf(isOwn ? owner : partners[i]) || 0);
    };
  },

  bound(fitted, operands) {
    const [boostOf, isOwn] = boostsOf(fitted, operands);
    return isOwn ? { kind: 'own', similarity: boostOf } : partnerBound(boostOf);
  },

  formula(fitted, operands) {
    const [boostOf, isOwn] = boostsOf(fitted, operands);
    return isOwn ? undefined : { kind: 'merit', similarity: (partner) => boostOf(partner) || 0 };
  },
};
