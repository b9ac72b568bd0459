import type { Codes, Sets } from '../comparators/encoded.js';

export type Wisher = 'owner' | 'partner';

/**
 * A test that the kernel can apply to 16 partners at once. In a list of masks, all must hold. The kernel may let by a pair
 * that fails one, but never stops a pair that passes.
 */
export type Mask =
  | { kind: 'same' | 'different'; mine: Codes; theirs: Codes }
  /** The partner's value lies within the owner's ends. NaN lies nowhere, but endless ends accept even that. */
  | { kind: 'within'; value(partner: number): number; low(owner: number): number; high(owner: number): number }
  /** The two share an item, or the one named by `emptyAccepts` has none. */
  | { kind: 'shares'; mine: Sets | Codes; theirs: Sets | Codes; emptyAccepts?: Wisher; isNegated?: boolean }
  /** They share every item of the one named by `wisher`. */
  | { kind: 'covers'; mine: Sets; theirs: Sets; wisher: Wisher; isNegated?: boolean }
  /** A test of one node alone. */
  | { kind: 'node'; of: Wisher; passes(row: number): boolean }
  | { kind: 'any'; branches: Mask[][] };

/** Lets by every pair that fails one of the masks. */
export function negated(masks: readonly Mask[]): Mask[] {
  return anyOf(masks.map(opposite));
}

export function anyOf(branches: Mask[][]): Mask[] {
  const flat = branches.flatMap((masks) =>
    masks.length === 1 && masks[0].kind === 'any' ? masks[0].branches : [masks],
  );
  return flat.length === 1 ? flat[0] : [{ kind: 'any', branches: flat }];
}

function opposite(mask: Mask): Mask[] {
  switch (mask.kind) {
    case 'same':
    case 'different':
      return [{ ...mask, kind: mask.kind === 'same' ? 'different' : 'same' }];
    case 'shares':
    case 'covers':
      return [{ ...mask, isNegated: !mask.isNegated }];
    case 'node':
      return [{ ...mask, passes: (row) => !mask.passes(row) }];
    case 'any':
      return mask.branches.flatMap(negated);
    case 'within':
      return [
        { kind: 'node', of: 'owner', passes: (row) => mask.low(row) !== -Infinity || mask.high(row) !== Infinity },
        ...outside(mask),
      ];
  }
}

/** It also lets by the ends themselves. */
function outside(mask: Extract<Mask, { kind: 'within' }>): Mask[] {
  const hasNoEnds = (row: number): boolean => Number.isNaN(mask.low(row)) || Number.isNaN(mask.high(row));
  return anyOf([
    [{ kind: 'node', of: 'owner', passes: hasNoEnds }],
    [{ kind: 'node', of: 'partner', passes: (row) => Number.isNaN(mask.value(row)) }],
    [{ ...mask, low: () => -Infinity, high: (row) => mask.low(row) }],
    [{ ...mask, low: (row) => mask.high(row), high: () => Infinity }],
  ]);
}
