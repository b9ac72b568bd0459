import { percent, points } from './numbers.js';

/** A score has six decimals, and so a percentage four. */
const MOST_DECIMALS = 4;

/** Whole percentages that add up to the score as `percent` shows it: the largest remainders are rounded up. */
export function shareTexts(shares: { share: number }[], score = sumOf(shares)): string[] {
  const parts = shares.map(({ share }) => ({ share, whole: Math.floor(100 * share + 1e-9) }));
  const byRemainder = parts
    .filter(({ share }) => share > 0)
    .sort((a, b) => 100 * (b.share - a.share) - b.whole + a.whole);
  const spare = points(score) - parts.reduce((sum, { whole }) => sum + whole, 0);
  for (const part of byRemainder.slice(0, Math.max(0, spare))) part.whole++;
  // A score just short of everything shows as 99%.
  if (spare < 0) byRemainder.findLast(({ whole }) => whole > 0)!.whole += spare;
  return parts.map(({ share, whole }) => (whole === 0 && share > 0 ? '<1%' : `${whole}%`));
}

function sumOf(shares: { share: number }[]): number {
  return Number(shares.reduce((sum, { share }) => sum + share, 0).toFixed(6));
}

const rounded = (fraction: number, decimals: number): number =>
  Math.round(Math.round(fraction * 1e6) / 10 ** (MOST_DECIMALS - decimals)) / 10 ** decimals;

export const exactPercent = (fraction: number): string => `${rounded(fraction, MOST_DECIMALS)}%`;

/** A score that is not above `limit`, with as few digits as show that beside the exact limit. */
export function percentUnder(score: number, limit: number): string {
  const decimals = [0, 1, 2, 3].find((count) => rounded(score, count) < rounded(limit, MOST_DECIMALS));
  return decimals === 0 ? percent(score) : `${rounded(score, decimals ?? MOST_DECIMALS)}%`;
}

/** Two scores, with as few digits as tell them apart. */
export function percentsApart(one: number, other: number): [string, string] {
  if (one === other || percent(one) !== percent(other)) return [percent(one), percent(other)];
  const decimals = [1, 2, 3].find((count) => rounded(one, count) !== rounded(other, count)) ?? MOST_DECIMALS;
  return [`${rounded(one, decimals)}%`, `${rounded(other, decimals)}%`];
}
