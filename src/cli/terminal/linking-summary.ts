import type { Clusters, Links } from '../../library/api/linking.js';
import { count } from './words.js';

const MEANINGS = {
  linked: 'with a duplicate',
  unique: 'unique',
  known: 'known',
  merged: 'in earlier clusters that merged',
  new: 'new',
};

/** What was decided. How much of it is right, only true pairs can tell. */
export function linkingLines(result: Links | Clusters): string[] {
  return result.kind === 'links' ? linkLines(result) : clusterLines(result);
}

function linkLines({ summary: { linked, kept, tied, nearMisses, leftRows, rightRows } }: Links): string[] {
  const pairs = count(linked, 'pair') + (kept > 0 ? `, with ${count(kept)} kept,` : '');
  return [
    `Linked ${pairs} among ${count(leftRows)} left and ${count(rightRows, 'right row')}.`,
    ...reviewLines([tied > 0 && `${count(tied, 'pair')} in a tie`, nearMisses > 0 && missesOf(nearMisses)]),
  ];
}

function clusterLines({ summary }: Clusters): string[] {
  const { rows, clusters, largest, statuses, nearMisses, doubtful, outOfScale } = summary;
  const decided = Object.entries(MEANINGS).flatMap(([status, meaning]) => {
    const held = statuses[status as keyof typeof MEANINGS];
    return held ? `${count(held)} ${meaning}` : [];
  });
  return [
    `${count(rows, 'row')} in ${count(clusters, 'cluster')}; the largest has ${count(largest)}.`,
    ...(decided.length > 0 ? [`Rows: ${decided.join(', ')}.`] : []),
    ...reviewLines([
      nearMisses > 0 && missesOf(nearMisses),
      doubtful > 0 && `${count(doubtful, 'row')} in clusters that are alike, but may not be one thing`,
      outOfScale > 0 && `${count(outOfScale, 'row')} that came together in clusters out of scale`,
    ]),
  ];
}

function missesOf(nearMisses: number): string {
  return count(nearMisses, 'near miss', 'near misses');
}

function reviewLines(parts: (string | false)[]): string[] {
  const told = parts.filter(Boolean);
  return told.length > 0 ? [`To review, at the top of the result: ${told.join(', and ')}.`] : [];
}
