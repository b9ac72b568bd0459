import { expect, test } from 'vitest';
import type { CycleParts } from '../cycle/parts.js';
import { resolveSettings } from '../core/settings.js';
import { levelReader } from './level-reader.js';

test('a database that hangs counts as away until it answers, and is asked only once', async () => {
  const answers: ((result: object) => void)[] = [];
  const read = levelReader({
    settings: resolveSettings({ connectTimeout: 0.1 }, {}),
    database: { query: () => new Promise((answer) => answers.push(answer)) },
    checkpoints: { byteLength: () => Promise.resolve(0) },
    snapshots: { byteLength: 0 },
  } as unknown as CycleParts);
  expect(await read()).toMatchObject({ databaseIsUp: false, groups: [] });

  const later = read();
  expect(answers).toHaveLength(1);
  answers[0]({ rows: [{ group: 'people' }] });
  expect(await later).toMatchObject({ databaseIsUp: true, groups: [{ group: 'people' }] });
});
