import type { Progress } from '../../core/notes.js';
import { duration } from './words.js';

const STAGES: Record<Progress['stage'], string> = {
  read: 'Reading',
  fetch: 'Fetching',
  balance: 'Balancing',
  index: 'Indexing',
  search: 'Searching',
  assign: 'Assigning',
  save: 'Saving',
};
const BAR_CELLS = 24;
/** A rate taken over less time is too unsteady to show. */
const SETTLING_SECONDS = 1;

/** `since` is how much was done when the stage was first heard of, and how long ago that was. */
export function progressLine({ stage, done, total }: Progress, since: { done: number; seconds: number }): string {
  if (!total) return `${STAGES[stage]}…  ${duration(since.seconds)}`;
  const share = Math.min(1, done / total);
  const filled = Math.floor(share * BAR_CELLS);
  const line = `${STAGES[stage]}  ${'█'.repeat(filled)}${'░'.repeat(BAR_CELLS - filled)}  ${Math.floor(share * 100)}%`;
  if (since.seconds < SETTLING_SECONDS || done <= since.done || share === 1) return line;
  return `${line}  ${duration(Math.ceil((since.seconds * (total - done)) / (done - since.done)))} left`;
}
