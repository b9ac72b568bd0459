import type { JSX } from 'preact';
import { type Outage, useOutage } from '../api/outage.js';
import { Notice } from './notice.js';

const TITLES: Record<Outage, string> = {
  server: 'matchloom does not answer',
  database: 'The database is not available',
};

export function OutageNotice(): JSX.Element | null {
  const outage = useOutage();
  if (!outage) return null;
  return (
    <div class="outage">
      <Notice tone="bad" title={TITLES[outage]}>
        Keep this page open. It holds all that you typed, and goes on by itself once the connection is back.
      </Notice>
    </div>
  );
}
