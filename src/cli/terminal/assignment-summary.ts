import type { AssignmentSummary } from '../../library/api/assignment.js';
import { tableLines } from './table.js';
import { count, score } from './words.js';

const MOST_SHOWN = 5;
/** More distinct loads than this are given as a range. */
const MOST_LOADS = 8;

export function assignmentLines(summary: AssignmentSummary): string[] {
  const { pairs, kept, trios, open } = summary;
  const groups = count(pairs - 3 * trios, 'pair') + (trios > 0 ? ` and ${count(trios, 'trio')}` : '');
  const made = groups + (kept > 0 ? `, with ${count(kept)} kept` : '');
  const proof = proofOf(summary) + (trios > 0 ? ' Those left over then joined a pair.' : '');
  const left = open.places > 0 ? `${count(open.places, 'place')} left open` : 'no place left open';
  const rows = [scoreRows, loadRows, openRows, minimumRows].flatMap((rowsOf) => rowsOf(summary));
  return [`${made}; ${left}. ${proof}`, ...tableLines(['', ''], rows).map((line) => `  ${line}`)];
}

function proofOf({ proof, goal }: AssignmentSummary): string {
  const best = goal === 'fair' ? 'the highest lowest score' : 'the greatest sum of scores';
  return {
    optimal: `Proven optimal: as many pairs as can be made, with ${best}.`,
    stable: 'Stable: no two would both rather have each other. Another goal may place more, or score higher.',
    'most-pairs': 'No more pairs can be made, but these are not proven to score best.',
    none: 'Not proven: LSH may have missed better pairs. For a proof, add --search exact.',
  }[proof];
}

function scoreRows({ scores, lowest, placed, firstChoices }: AssignmentSummary): string[][] {
  if (!scores) return [];
  const { min, max, median, sum } = scores;
  const pairs = lowest
    .slice(0, 3)
    .map((pair) => `${score(pair.score)}  ${pair.referenceId} with ${pair.matchedReferenceId}`);
  return [
    ['Scores', `${score(min)} to ${score(max)}; median ${score(median)}, sum ${score(sum)}`],
    ...labelled('Lowest', pairs),
    ['First choice', `${count(firstChoices)} of the ${count(placed)} placed`],
  ];
}

function loadRows({ loads, evenShare }: AssignmentSummary): string[][] {
  if (loads.length === 0) return [];
  const spread =
    loads.length > MOST_LOADS
      ? `from ${count(loads[0].partners)} to ${count(loads.at(-1)!.partners)} partners`
      : loads
          .map(({ partners, nodes }, at) =>
            at === 0
              ? `${count(nodes, 'node')} with ${count(partners, 'partner')}`
              : `${count(nodes)} with ${count(partners)}`,
          )
          .join(', ');
  return [
    ['Loads', spread + (evenShare === null ? '' : `; the default maximum is an even share, ${count(evenShare)}`)],
  ];
}

function openRows({ open, fillingRightMax }: AssignmentSummary): string[][] {
  const reasons = open.reasons.map(({ places, reason }) => `${count(places)}: ${reason}`);
  const advice =
    fillingRightMax === null ? [] : [`--right-max ${fillingRightMax} would fill those whose partners are full.`];
  return labelled('Open places', [...firstFew(reasons), ...advice]);
}

function minimumRows({ unmetMinimums }: AssignmentSummary): string[][] {
  const short = unmetMinimums.map(
    (node) => `${node.referenceId} has ${node.partners} of ${node.minimum}. ${node.reason}`,
  );
  return labelled('Unmet minimums', firstFew(short));
}

function firstFew(lines: string[]): string[] {
  return lines.length > MOST_SHOWN + 1
    ? [...lines.slice(0, MOST_SHOWN), `and ${count(lines.length - MOST_SHOWN)} more`]
    : lines;
}

function labelled(label: string, lines: string[]): string[][] {
  return lines.map((line, at) => [at === 0 ? label : '', line]);
}
