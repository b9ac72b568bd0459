import type { OnNote } from '../core/notes.js';
import type { SearchPlan } from './plan.js';

const LONG_RUN_SECONDS = 5;

/** Says, before a search, what a user would not expect of it. */
export function notePlan(plan: SearchPlan, threads: number, onNote: OnNote): void {
  const { method, recall, margin, reason, bytes } = plan;
  const seconds = plan.seconds / threads;
  const say = (message: string): void => onNote({ level: 'info', code: 'search-planned', message });
  if (reason) say(`Searching exactly: ${reason}.`);
  if (method === 'lsh') say(`Searching by LSH. Recall on a sample: ${recall.toFixed(3)} ± ${margin.toFixed(3)}.`);
  if (seconds >= LONG_RUN_SECONDS)
    say(`The search should take about ${duration(seconds)} and ${size(bytes)} of memory.`);
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} seconds`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} minutes` : `${(seconds / 3600).toFixed(1)} hours`;
}

function size(bytes: number): string {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`;
}
