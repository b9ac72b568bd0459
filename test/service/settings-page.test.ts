import { expect, test } from 'vitest';
import { flagOf, SETTING_NAMES, SETTINGS, type Setting } from '../../src/core/settings.js';

const INTRODUCTION = `<!-- Made from src/core/settings.ts by: npx vitest run test/service/settings-page --update -->
# Settings

Each setting is a flag, a variable and an option of \`open\`: \`--database-url\`, \`MATCHLOOM_DATABASE_URL\` and \`databaseUrl\`.
A flag or an option wins over the variable. Give secrets as variables, since other users of a machine can read flags.
`;

const HEADINGS: Record<Setting['topic'], string> = {
  database: 'The database',
  cycle: 'Cycles',
  service: '`serve` and `worker`',
};

function section(topic: string, heading: string) {
  const rows = SETTING_NAMES.filter((name) => SETTINGS[name].topic === topic).map((name) => {
    const { placeholder, default: value, defaultText = value ?? 'none', description, expected } = SETTINGS[name];
    const allowed = expected.replace(/^a (whole )?number from /, '').replace('text that is not blank', 'any');
    return `| \`${flagOf(name)} ${placeholder}\` | ${defaultText} | ${allowed} | ${description} |\n`;
  });
  return `\n## ${heading}\n\n| Flag | Default | Values | Meaning |\n|---|---|---|---|\n${rows.join('')}`;
}

test('the reference of settings is current', async () => {
  const sections = Object.entries(HEADINGS).map(([topic, heading]) => section(topic, heading));
  await expect(INTRODUCTION + sections.join('')).toMatchFileSnapshot('../../docs/settings.md');
});
