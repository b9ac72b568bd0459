import { expect, test } from 'vitest';
import { flagOf, resolveSettings, SETTING_NAMES, SETTINGS, variableOf } from './settings.js';

test('what is given wins over a variable, which wins over the default', () => {
  const settings = resolveSettings(
    { port: '80' },
    { MATCHLOOM_PORT: '81', MATCHLOOM_CHUNK_SIZE: '7', MATCHLOOM_DATA: '' },
  );
  expect(settings).toMatchObject({ port: 80, chunkSize: 7, data: '.matchloom', databaseUrl: undefined });
});

test('flags and variables follow from the name', () => {
  expect([flagOf('databaseUrl'), variableOf('databaseUrl')]).toEqual(['--database-url', 'MATCHLOOM_DATABASE_URL']);
});

test.each(SETTING_NAMES)('the default of %s is allowed', (name) => {
  expect(SETTINGS[name].read(SETTINGS[name].default)).toBe(SETTINGS[name].default);
});

test.each(['', '0', '1.5', '0x10', 'two', NaN])('threads cannot be %j', (threads) => {
  expect(() => resolveSettings({ threads }, {})).toThrow(/--threads[^]*whole number from 1/);
});

test('a wrong variable is named, and a secret is not repeated', () => {
  expect(() => resolveSettings({}, { MATCHLOOM_DATABASE_URL: 'mysql://me:hunter2@db' })).toThrow(
    'MATCHLOOM_DATABASE_URL cannot be what was given.',
  );
});

test('an unknown setting is refused', () => {
  expect(() => resolveSettings(JSON.parse('{"thread": 2}'), {})).toThrow('no setting "thread"');
});

test("the variable that Kubernetes sets for a Service named matchloom is not the port's", () => {
  expect(resolveSettings({}, { MATCHLOOM_PORT: 'tcp://10.96.0.7:80' }).port).toBe(7450);
});
