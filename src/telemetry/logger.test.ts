import { expect, test } from 'vitest';
import { InputError } from '../core/errors.js';
import { createLogger } from './logger.js';

function loggerWithLines() {
  const lines: string[] = [];
  return { lines, logger: createLogger('info', { write: (line) => void lines.push(line) }) };
}

test('no way of logging an error gives away its message, its cause or its details', () => {
  const { lines, logger } = loggerWithLines();
  const cause = Object.assign(new Error('private\n    at private (private.js:1:1)'), {
    code: '22P02',
    detail: 'private',
  });
  const err = new InputError({ problem: 'It holds "private".', fix: 'Remove "private".', cause });
  logger.error(err);
  logger.error({ err });
  logger.child({ cycleId: 'c' }).error({ err }, err.message);
  logger.error({ err: 'private' }, 'It failed.');
  logger.error({ err }, 'It failed.');

  expect(lines).toHaveLength(5);
  expect(lines.join('')).not.toContain('private');
  expect(JSON.parse(lines[4])).toMatchObject({
    level: 'error',
    msg: 'It failed.',
    err: {
      type: 'InputError',
      stack: expect.arrayContaining([expect.stringContaining('logger.test')]),
      cause: { code: '22P02' },
    },
  });
});
