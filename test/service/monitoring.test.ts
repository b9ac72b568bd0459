import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test, type TestContext } from 'vitest';
import { Metrics } from '../../src/telemetry/metrics.js';

const path = (name: string) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const namesIn = (text: string) => [...new Set(text.match(/\bmatchloom_[a-z_]+/g))].toSorted();

async function scrape() {
  const metrics = new Metrics({ threads: 2, queueCapacity: 100 });
  metrics.answered('GET', '/healthz', 200, 0.001);
  const facts = {
    pendingChanges: 1,
    pendingSeconds: 2,
    publishedAt: 3,
    recall: 1,
    failedCycles: 0,
    emptyShare: 0,
    breakerOpen: 0,
    paused: 0,
  };
  const groups = [{ domain: 'default', group: 'a "quoted"\\\nname', ...facts }];
  return (await metrics.render({ checkpointBytes: 0, snapshotBytes: 0, databaseIsUp: true, groups })).text;
}

const exposedNames = async () => namesIn((await scrape()).match(/^# TYPE .*/gm)!.join());

function expectPromtoolToPass(context: TestContext, args: string[], input?: string) {
  const { error, status, stdout, stderr } = spawnSync('promtool', args, { input, encoding: 'utf8' });
  if (error && process.env.MATCHLOOM_TEST_NO_SKIP !== '1') {
    const reason = `"${context.task.name}" needs promtool, which is not installed`;
    console.warn(`Skipped: ${reason}.`);
    context.skip(reason);
  }
  expect(status, error?.message ?? stdout + stderr).toBe(0);
}

test('the alert rules are valid, and each fires when it should', (context) => {
  expectPromtoolToPass(context, ['check', 'rules', path('deploy/alerts.yml')]);
  expectPromtoolToPass(context, ['test', 'rules', path('test/service/alerts.test.yml')]);
});

test("a scrape keeps to Prometheus's format and conventions", async (context) => {
  expectPromtoolToPass(context, ['check', 'metrics'], await scrape());
});

test('the alert rules name only metrics that exist', async () => {
  const named = namesIn(readFileSync(path('deploy/alerts.yml'), 'utf8'));
  expect(named).not.toEqual([]);
  expect(await exposedNames()).toEqual(expect.arrayContaining(named));
});

test('the manual lists every metric and alert, and no other metric', async () => {
  const page = readFileSync(path('docs/monitoring.md'), 'utf8');
  expect(namesIn(page)).toEqual(await exposedNames());
  for (const [, alert] of readFileSync(path('deploy/alerts.yml'), 'utf8').matchAll(/alert: (\w+)/g))
    expect(page).toContain(alert);
});
