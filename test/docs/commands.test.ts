// Runs the shell commands of every page. Those of http.md and application.md, and the SQL, are run in their own areas.
// After a change of output, `npx vitest run test/docs --update` rewrites what the pages show.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../src/core/built-file.js';
import { flagOf, SETTING_NAMES } from '../../src/core/settings.js';
import { open } from '../../src/index.js';
import { parseModel } from '../../src/model/schema.js';
import { describeOnPostgres, embeddedIn, scratchDirectories } from '../support/databases.js';
import { SHORT_RUN_FLAGS } from '../support/node-flags.js';
import { postgresProgram } from '../support/postgres.js';
import { blocksOf, commandsIn, commandsOf, PAGES, withOutputs } from './pages.js';

const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
const newDirectory = scratchDirectories();

const RUNS_FOR_EVER = /^matchloom (serve|worker)\b/;
const ENDS = /^matchloom (?!serve|worker)/;
const BACKUP = /^pg_(dump|restore) /;

async function shell(command: string, cwd = '.', variables = {}) {
  const env = { PATH: process.env.PATH, NODE: process.execPath, MAIN: builtFile('cli/main.js'), ...variables };
  const prelude = `matchloom() { "$NODE" ${SHORT_RUN_FLAGS.join(' ')} "$MAIN" "$@"; }`;
  return (await promisify(execFile)('/bin/sh', ['-ec', `${prelude}\n${command}`], { cwd, env })).stdout;
}

const pagesWith = (pattern: RegExp) => PAGES.filter((page) => commandsOf(page).some((line) => pattern.test(line)));
const allCommands = (pattern: RegExp) => PAGES.flatMap(commandsOf).filter((line) => pattern.test(line));

const ON_EMBEDDED = pagesWith(ENDS).filter((page) => page !== 'docs/application.md');

test.each(ON_EMBEDDED)('the commands of %s succeed, in order, and print what the page shows', async (page) => {
  const folder = newDirectory();
  cpSync('examples', join(folder, 'examples'), { recursive: true });
  await embeddedIn(join(folder, '.matchloom'));
  const rewritten = await withOutputs(page, 'sh', async (block) => {
    let shown = '';
    for (const command of commandsIn(block).filter((line) => ENDS.test(line))) {
      const printed = await shell(command, folder);
      const written = / -o (\S+)/.exec(command)?.[1];
      expectSound(command, written ? readFileSync(join(folder, written), 'utf8') : printed);
      shown += printed;
    }
    return shown;
  });
  await expect(rewritten).toMatchFileSnapshot(resolve(page));
});

/** For the results that a page does not show. */
function expectSound(command: string, result: string) {
  if (/xlsx$|--format xlsx/.test(command)) expect(result, command).toMatch(/^PK/);
  else if (command.startsWith('matchloom model '))
    expect(parseModel(JSON.parse(result), command).fields).not.toEqual([]);
  else if (command.startsWith('matchloom show ')) expect(result, command).toMatch(/score [01]\.\d{3}/);
  else if (/^matchloom (match|export) /.test(command) && !command.includes('json')) {
    const rows: Record<string, string>[] = parse(result, { columns: true, bom: true });
    const scores = rows.map((row) => Number(row.compatibility_score));
    expect(scores.length, command).toBeGreaterThan(1);
    expect(
      scores.filter((score, at) => !(score > 0 && score <= (rows[at].rank === '1' ? 1 : scores[at - 1]))),
      command,
    ).toEqual([]);
  }
}

// test/service runs these for real, at ports of its own.
test('the flags shown for serve and worker are theirs', async () => {
  const help = { serve: await shell('matchloom serve --help'), worker: await shell('matchloom worker --help') };
  for (const command of allCommands(RUNS_FOR_EVER)) {
    const [, name, ...words] = command.split('|')[0].split(' ');
    for (const flag of words.filter((word) => word.startsWith('--'))) expect(help[name]).toContain(`${flag} `);
  }
});

test('every setting is a flag of serve, and its help shows the tuning ones last', async () => {
  const help = await shell('matchloom serve --help');
  for (const name of SETTING_NAMES) expect(help).toContain(`  ${flagOf(name)} <`);
  expect(help).toMatch(/--port.*--database-url.*\nTuning:\n.*--chunk-size/s);
});

test('the npm scripts and the files that the pages run are there', () => {
  for (const command of allCommands(/^npm (run|start|test)/))
    expect(scripts).toHaveProperty([/^npm (?:run )?(\S+)/.exec(command)![1]]);
  expect(allCommands(/^node /).filter((command) => !existsSync(command.split(' ')[1]))).toEqual([]);
});

test('`npm start` shows lists', async () => {
  const folder = newDirectory();
  for (const path of ['examples', 'scripts/tour.mjs']) cpSync(path, join(folder, path), { recursive: true });
  await shell(`ln -s "$DIST" dist`, folder, { DIST: join(builtFile('index.js'), '..') });
  await embeddedIn(join(folder, '.matchloom'));
  const printed = await shell('"$NODE" scripts/tour.mjs', folder);
  expect(printed).toMatch(/assign examples\/forms.+\n[^$]*0\.\d+/);
  expect(printed).toMatch(/show mentoring .+\n[^$]*0\.\d+/);
});

test('the fields shown in models.md are valid', () => {
  for (const block of blocksOf('docs/models.md', 'json')) {
    const shown = JSON.parse(block);
    const model = 'compare' in shown ? { fields: [shown] } : shown;
    expect(parseModel(model, 'the page')).toMatchObject(model);
  }
});

describeOnPostgres('the backup commands', (databases) => {
  test('restore a database that has the same lists, and goes on from them', async () => {
    const [old, restored] = [await databases.create(), await databases.create()];
    const loom = await open(old);
    onTestFinished(() => loom.close());
    await loom.group('dating').import({ left: 'examples/dating/profiles.csv' });
    await loom.group('dating').cycle();

    await shell(allCommands(BACKUP).join('\n'), old.data, {
      PATH: postgresProgram(''),
      MATCHLOOM_DATABASE_URL: old.databaseUrl,
      NEW_DATABASE_URL: restored.databaseUrl,
    });
    const again = await open(restored);
    onTestFinished(() => again.close());
    expect(await again.group('dating').summary()).toEqual(await loom.group('dating').summary());
    expect(await again.group('dating').cycle()).toMatchObject({ kind: 'idle' });
  });
});
