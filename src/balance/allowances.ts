// A node's *allowance* is its price turned into a number from 0 to 1, which a boost adds to its scores. It lives in a
// column beside the node's own, so that search, repair and explanations treat it as they treat any boost.
import type { Side } from '../core/node-table.js';
import { SCORE_UNIT } from '../lists/chunk.js';
import { ALLOWANCE_COLUMN, ALLOWANCE_DECIMALS } from '../model/allowance-column.js';
import { fitField } from '../model/fit.js';
import type { FittedField, FittedModel } from '../model/fitted-model.js';
import { sidesOf } from '../model/side-samples.js';
import { type PricedOptions, PricedSearch } from '../search/priced-search.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { medianOf } from './market.js';
import { fitPrices } from './prices.js';

/** That of the median node, and of one that has none. */
const NEUTRAL = 0.5;
const WEIGHT_DIGITS = 5;

/**
 * Fits the allowances, and writes them into the snapshot's tables. Gives the model that reads them, for a new snapshot
 * of those tables. A flat group is left as it is, since ties are spread evenly already.
 */
export async function fitAllowances(
  snapshot: Snapshot,
  balance: number,
  options: PricedOptions & { onRound?: () => void },
): Promise<FittedModel> {
  const { model } = snapshot;
  if (balance === 0 || model.fields.length === 0) return model;
  const search = new PricedSearch(snapshot, options);
  try {
    const prices: [Side, Float64Array][] = [];
    for (const side of snapshot.sides)
      prices.push([snapshot.partnerSide(side), await fitPrices(search, side, options.onRound ?? (() => {}))]);
    const fields = prices.flatMap(([side, ofSide]) => allowanceField(snapshot, side, ofSide, balance) ?? []);
    return { ...model, fields: [...model.fields, ...fields] };
  } finally {
    await search.close();
  }
}

/** Its weight is such that it moves a score as far as `balance` times the price would. */
function allowanceField(
  { model, nodes }: Snapshot,
  side: Side,
  prices: Float64Array,
  balance: number,
): FittedField | undefined {
  const rows = nodes[side].liveRows();
  const median = medianOf(prices, rows);
  const range = 2 * rows.reduce((most, row) => Math.max(most, Math.abs(prices[row] - median)), 0);
  if (range === 0) return undefined;
  const column = nodes[side].column(ALLOWANCE_COLUMN);
  for (const row of rows)
    column.set(row, { json: String(Number((NEUTRAL - (prices[row] - median) / range).toFixed(ALLOWANCE_DECIMALS))) });

  // In a symmetric group a boost is the mean of two nodes', of which only the partner's orders a list.
  const share = ((model.bipartite ? 1 : 2) * balance * range) / SCORE_UNIT;
  const weight = Number(
    (share * model.fields.reduce((sum, field) => sum + field.weight, 0)).toPrecision(WEIGHT_DIGITS),
  );
  const boost = { compare: 'boost', column: ALLOWANCE_COLUMN, from: 0, to: 1, ifBlank: NEUTRAL, weight } as const;
  const samples = sidesOf(nodes, model);
  const field = fitField(model.bipartite ? { ...boost, side } : boost, samples.left, samples.right);
  return { ...field, label: model.bipartite ? `balance (${side})` : 'balance' };
}
