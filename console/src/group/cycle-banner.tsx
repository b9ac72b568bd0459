import type { JSX } from 'preact';
import type { Group, Progress } from '../api/shapes.js';
import { Notice } from '../ui/notice.js';
import { ServerText } from '../ui/server-text.js';
import { ProgressCard } from './progress-card.js';

const STAGES: Record<Progress['stage'], string> = {
  read: 'Reading the answers',
  fetch: 'Reading the answers',
  balance: 'Evening out the lists',
  index: 'Preparing the search',
  search: 'Finding matches',
  assign: 'Assigning',
  save: 'Saving the lists',
};

/** The progress of a running cycle, or the cause of a failed one. */
export function CycleBanner({ group: { lastCycle, publishedAt } }: { group: Group }): JSX.Element | null {
  if (lastCycle?.status === 'failed') {
    return (
      <Notice tone="bad" title={`The last cycle failed${publishedAt ? ', so the earlier lists are still shown' : ''}`}>
        <ServerText>{lastCycle.error ?? ''}</ServerText>
      </Notice>
    );
  }
  if (lastCycle?.status !== 'running') return null;

  const { stage, done, total } = lastCycle.progress ?? {};
  return <ProgressCard words={stage ? STAGES[stage] : 'Starting the cycle'} done={done} total={total} />;
}
