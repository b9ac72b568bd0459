import { expect, test } from 'vitest';
import { Metrics, type Levels } from './metrics.js';

const LEVELS: Levels = { checkpointBytes: 0, snapshotBytes: 0, databaseIsUp: true, groups: [] };

test('the fill is that of the fullest queue', async () => {
  const metrics = new Metrics({ threads: 1, queueCapacity: 100 });
  const [one, other] = [{}, {}];
  metrics.moved(one, 'queuedLists', 60);
  metrics.moved(other, 'queuedLists', 30);
  expect((await metrics.render(LEVELS)).text).toContain('\nmatchloom_queue_fill_ratio 0.6\n');
  metrics.moved(one, 'queuedLists', -60);
  expect((await metrics.render(LEVELS)).text).toContain('\nmatchloom_queue_fill_ratio 0.3\n');
});

test('a group that is gone leaves no series, and one that never published has no last success', async () => {
  const metrics = new Metrics({ threads: 1, queueCapacity: 100 });
  const facts = {
    pendingChanges: 7,
    pendingSeconds: 2,
    publishedAt: null,
    recall: null,
    failedCycles: 0,
    emptyShare: 0,
    breakerOpen: 0,
    paused: 0,
  };
  const { text } = await metrics.render({ ...LEVELS, groups: [{ domain: 'd', group: 'g', ...facts }] });
  expect(text).toContain('matchloom_pending_changes{domain="d",group="g"} 7');
  expect(text).not.toContain('matchloom_last_success_timestamp_seconds{');
  expect((await metrics.render(LEVELS)).text).not.toContain('group="g"');
});
