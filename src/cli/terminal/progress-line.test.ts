import { expect, test } from 'vitest';
import { progressLine } from './progress-line.js';

test('the time left follows from the rate since the stage was first heard of', () => {
  const line = progressLine({ stage: 'search', done: 500, total: 1000 }, { done: 400, seconds: 60 });
  expect(line).toBe(`Searching  ${'█'.repeat(12)}${'░'.repeat(12)}  50%  5 min left`);
});

test('with no total, it shows the time taken', () => {
  expect(progressLine({ stage: 'read', done: 500 }, { done: 0, seconds: 2 })).toBe('Reading…  2.0 s');
});
