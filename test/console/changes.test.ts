import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeOnBothDatabases } from '../support/databases.js';
import { describeInChromium, drop, eventually, listedIds, seriousFindings, textsOf } from './browser.js';
import { FORMS, press, signedIn } from './forms.js';
import { serveForSuite } from './serve.js';

const CHOIR = {
  left: [
    { id: 'p1', name: 'Zoë Ångström', town: 'Łódź', age: 30, from: 20, to: 60 },
    { id: 'p2', name: 'Émile Öztürk', town: 'Łódź', age: 31, from: 20, to: 60 },
    { id: 'p3', name: 'Rowan Heath', town: 'Łódź', age: 36, from: 20, to: 60 },
    { id: 'p4', name: 'Hazel Brook', town: 'Bath', age: 50, from: 40, to: 55 },
    { id: 'p5', name: 'Sorrel Dale', town: 'Bath', age: 38.14, from: 20, to: 60 },
  ],
  model: {
    threshold: 0.094,
    fields: [
      { column: 'town', compare: 'category' as const },
      { column: 'age', compare: 'number' as const, scale: 10 },
    ],
    rules: [{ rule: 'between' as const, column: 'age', min: 'from', max: 'to' }],
  },
};

const people = (page: Page) => textsOf(page.getByRole('region', { name: 'People' }).locator('strong'));
/** As when someone returns from another window, so that the page need not wait for its next poll. */
const comeBack = (page: Page) => page.evaluate(() => dispatchEvent(new Event('focus')));

describeInChromium('open pages', (visitSignedOut) => {
  describeOnBothDatabases('people and changes', (databases) => {
    const served = serveForSuite(databases, async (loom) => {
      for (const name of ['choir', 'changing']) {
        await loom.group(name).import(CHOIR);
        await loom.group(name).cycle();
      }
      await loom.group('choir').assign();
    });
    const { url, api } = served;
    const visit = signedIn(visitSignedOut, served);

    /** By SQL where there is a server to send it to. Without `values`, it deletes. */
    async function write(id: string, values?: object): Promise<unknown> {
      const metadata = values && { ...CHOIR.left.find((row) => row.id === id), id: undefined, ...values };
      if (databases.embedded) return api(values ? 'PUT' : 'DELETE', `changing/nodes/${id}`, metadata && { metadata });
      const change = values
        ? `update matchloom.nodes set metadata = '${JSON.stringify(metadata)}'`
        : 'delete from matchloom.nodes';
      const where = `where group_id = matchloom.group_id('default', 'changing') and reference_id = '${id}'`;
      return databases.server().asSuperuser(`${change} ${where}`, served.place().databaseUrl);
    }

    test('people are found without accents, and verdicts give names, values and the deciding digits', async () => {
      const page = await visit(url({ group: 'choir', view: 'matches' }), {
        colorScheme: databases.embedded ? 'dark' : 'light',
      });
      await page.getByLabel('Find someone').fill('OZTURK');
      await people(page).toEqual(['Émile Öztürk']);
      await page.getByLabel('Find someone').fill('lodz angs zoe');
      await people(page).toEqual(['Zoë Ångström']);
      await page.getByRole('link', { name: /^Zoë/ }).click();
      await listedIds(page).toEqual(['Émile Öztürk', 'Rowan Heath']);

      for (const [name, verdict] of [
        ['brook', 'Zoë Ångström’s age, 30, is outside Hazel Brook’s range, 40 to 55.'],
        ['sorrel', 'They score 9%, and a match needs more than 9.4%.'],
      ]) {
        await page.getByRole('combobox').fill(name);
        await page.keyboard.press('Enter');
        await page.getByText(verdict).waitFor();
      }
      expect(await seriousFindings(page)).toEqual([]);
      await page.getByRole('link', { name: 'Overview' }).click();
      await textsOf(page.getByRole('region', { name: 'With no match' }).getByRole('link')).toEqual(['Hazel Brook']);
      expect(await seriousFindings(page)).toEqual([]);
    });

    test('they follow each change, say that a list waits, and say steadily that someone is gone', async () => {
      const page = await visit(url({ group: 'changing', view: 'matches', node: 'p1' }));
      const list = page.getByRole('region', { name: 'Best matches' });
      await page.getByRole('button', { name: /^1 Émile/ }).click();
      await write('p2', { name: 'Émile Rook', age: 32 });
      await people(page).toContain('Émile Rook');
      await list.getByText('The answers of Émile Rook have changed').waitFor();
      await write('p2', { name: 'Émile Lark', age: 33 });
      await comeBack(page);
      await people(page).toContain('Émile Lark');

      await write('p1', { town: 'Bath' });
      await comeBack(page);
      await list.getByText('Zoë Ångström is new, or has changed their answers.').waitFor();
      expect(await list.textContent()).not.toMatch(/%|too low/);
      await press(page, 'Run it now');
      await listedIds(page).toEqual(['Sorrel Dale', 'Émile Lark', 'Rowan Heath']);

      await write('p1');
      await comeBack(page);
      const gone = await page.getByText('Zoë Ångström is no longer in this group').elementHandle();
      await write('p3', { name: 'Rowan Moor' });
      await comeBack(page);
      await people(page).toEqual(['Émile Lark', 'Rowan Moor', 'Hazel Brook', 'Sorrel Dale']);
      expect(await gone!.evaluate((element) => element.isConnected)).toBe(true);

      await page.getByRole('link', { name: /^Hazel/ }).click();
      await press(page, 'Remove…');
      await press(page, 'Remove from the group');
      await page.getByText('Hazel Brook is no longer in this group').waitFor();
      expect((await api('GET', 'changing')).nodes.left).toBe(3);
    });

    if (databases.embedded) return;

    test('while Postgres is stopped each gives one message, and then goes on with all that was typed', async () => {
      const open = async (place: Record<string, string>, sign: string) => {
        const page = await visit(url(place));
        await page.locator(sign).first().waitFor();
        return page;
      };
      const matches = await open({ group: 'choir', view: 'matches', node: 'p1' }, '.match');
      const tune = await open({ group: 'choir', view: 'tune' }, '.match');
      const assign = await open({ group: 'choir', view: 'assign' }, '.place');
      const saving = await open({ group: 'choir', view: 'cycles' }, '.cycle');
      const upload = await open({ view: 'new' }, '.drop');
      await drop(upload, FORMS);
      await upload.getByLabel('Name this group').fill('after the outage');
      await upload.locator('[aria-busy=false]').waitFor();
      await press(saving, 'Download lists');
      await saving.getByLabel('town').check();

      await databases.server().halt();
      await matches.getByLabel('Find someone').fill('heath');
      await tune.getByLabel('Exact weight').first().fill('7');
      await assign.getByLabel('Fairest').check();
      await press(assign, 'Assign again');
      await press(saving, 'Save the file');
      await press(upload, 'Find matches');
      const pages = [matches, tune, assign, saving, upload];
      for (const page of pages)
        await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('The database is not available')]);

      const [file] = await Promise.all([saving.waitForEvent('download'), databases.server().start()]);
      expect(file.suggestedFilename()).toBe('choir lists.xlsx');
      await people(matches).toEqual(['Rowan Heath']);
      await tune.getByRole('button', { name: 'Save model' }).waitFor();
      expect(await tune.getByLabel('Exact weight').first().inputValue()).toBe('7');
      await eventually(async () => (await api('GET', 'choir/assignment')).settings.goal).toBe('fair');
      await upload.getByRole('heading', { name: 'after the outage' }).waitFor();
      await upload.getByText('Up to date').waitFor();
      for (const page of pages) await textsOf(page.getByRole('alert')).toEqual([]);
    });
  });
});
