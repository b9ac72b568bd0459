import type { ListSummary } from '../../library/api/lists.js';
import { tableLines } from './table.js';
import { count, score } from './words.js';

const MANY_UNLISTED = { nodes: 5, share: 0.05 };

export function summaryLines(summary: ListSummary): string[] {
  const total = `${count(summary.matches, 'match', 'matches')} in ${count(summary.lists, 'list')}.`;
  if (summary.matches === 0) return [`${total} No pair is both eligible and above the threshold.`];
  return [total, ...tableLines(['', ''], summaryRows(summary)).map((line) => `  ${line}`)];
}

/** Says so where many nodes are in nobody's list, though the lists have room for each of them twice. */
export function balanceHint({ unlisted, partners, matches }: ListSummary): string[] {
  if (unlisted.count < Math.max(MANY_UNLISTED.nodes, MANY_UNLISTED.share * partners) || matches < 2 * partners)
    return [];
  const share = Math.round((100 * unlisted.count) / partners);
  return [`${share}% of the nodes are in nobody's list. To show more of them, add "balance": 1 to the model.`];
}

export function summaryRows({ scores, unmatched, unlisted, mostListed }: ListSummary): string[][] {
  if (!scores || !mostListed) return [];
  const { min, p25, median, p75, max } = scores;
  return [
    ['Scores', `${score(min)} to ${score(max)}; median ${score(median)}, middle half ${score(p25)} to ${score(p75)}`],
    ['With no match', nodes(unmatched)],
    ["In nobody's list", nodes(unlisted)],
    ['Most listed', `${mostListed.referenceId}, in ${count(mostListed.lists, 'list')}`],
  ];
}

function nodes({ count: n, examples }: ListSummary['unmatched']): string {
  if (n === 0) return 'none';
  const shown = examples.slice(0, 3);
  return `${count(n, 'node')}: ${shown.join(', ')}${n > shown.length ? ', …' : ''}`;
}
