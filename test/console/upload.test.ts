import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { describeInChromium, drop, eventually, seriousFindings, textsOf } from './browser.js';
import { COACHES, FORMS, inProject, LEARNERS, press, signedIn } from './forms.js';
import { serveForSuite } from './serve.js';

const newFolder = scratchDirectories();
const compared = (page: Page) => textsOf(page.getByRole('list', { name: 'Compared' }).locator('strong'));
const side = (page: Page, name: string) => page.getByRole('group', { name });

describeInChromium('the review of dropped files', (visitSignedOut) => {
  describeOnPostgres('corrections and faults', (databases) => {
    const served = serveForSuite(databases, async () => {});
    const { url, api } = served;
    const visit = signedIn(visitSignedOut, served);

    async function start(page: Page, name: string): Promise<any> {
      await page.getByLabel('Name this group').fill(name);
      await press(page, 'Find matches');
      await page.getByText('Up to date').waitFor();
      return api('GET', name);
    }

    test('questions are paired, unpaired and switched on, and the group is what was reviewed', async () => {
      const page = await visit(url({ view: 'new' }), { viewport: { width: 360, height: 740 }, colorScheme: 'dark' });
      const withGender = COACHES.trimEnd().replaceAll(
        /^.+$/gm,
        (line, at) => `${line},${at ? ['Man', 'Woman'][at % 2] : 'Gender'}`,
      );
      await drop(page, { 'Learners (Responses).csv': LEARNERS, 'coaches.csv': withGender });
      await compared(page).toContain('When are you free? ↔ When could you run a session?');
      await compared(page).not.toContain('Gender');
      expect(await side(page, 'First side').getByLabel('Id column').inputValue()).toBe('Email Address');

      await page.getByRole('button', { name: /^Leave out When are you free/ }).press('Enter');
      await page.getByRole('button', { name: 'Compare Gender' }).press('Enter');
      await page.getByText('Pair two questions yourself', { exact: true }).click();
      await page.getByLabel('Question to Learners').selectOption('Is this your first time with us?');
      await page.getByLabel('Question to Coaches').selectOption('Can you bring your own equipment?');
      await press(page, 'Pair them');
      await compared(page).toContain('Is this your first time with us? ↔ Can you bring your own equipment?');
      await side(page, 'Second side').getByLabel('Id column').selectOption('Your name');
      await side(page, 'Second side').getByLabel('What are they called?').fill('Tutors');
      await page.locator('[aria-busy=false]').waitFor();
      await page
        .getByText(/of those among Learners and \d+% among Tutors/)
        .first()
        .waitFor();
      await page.getByLabel('Matches in each list').fill('2000');
      await press(page, 'Find matches');
      await textsOf(page.locator('.fault')).toEqual(['Type a whole number from 1 to 1,000.']);
      await page.getByLabel('Matches in each list').fill('2');
      await page.locator('[aria-busy=false]').waitFor();
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

      const { model } = await start(page, 'corrected');
      expect(model).toMatchObject({
        id: { left: 'Email Address', right: 'Your name' },
        sideNames: { left: 'Learners', right: 'Tutors' },
        topK: 2,
        people: true,
      });
      const columns = model.fields.map(({ column }: any) => column);
      expect(columns.slice(-2)).toEqual(['Gender', 'Is this your first time with us?']);
      expect(columns).not.toContain('When are you free?');
    });

    test('forms with nothing in common can be paired by hand', async () => {
      const page = await visit(url({ view: 'new' }));
      await drop(page, { 'a.csv': 'id,Do you cook?\n1,Yes\n2,No\n', 'b.csv': 'id,Have you a car?\n1,Yes\n2,No\n' });
      await page.getByText('Nothing is compared yet').waitFor();
      await page.getByText('Pair two questions yourself', { exact: true }).click();
      await page.getByLabel('Question to A').selectOption('Do you cook?');
      await page.getByLabel('Question to B').selectOption('Have you a car?');
      await press(page, 'Pair them');
      expect((await start(page, 'by hand')).model.fields).toMatchObject([{ against: 'Have you a car?' }]);
    });

    test('one workbook gives two sides, by their sheets', async () => {
      const page = await visit(url({ view: 'new' }));
      await page.getByLabel('Drop one file or two').setInputFiles(inProject('test/fixtures/two-sheets.xlsx'));
      await side(page, 'The rows').getByLabel('Sheet').selectOption('Mentees');
      await side(page, 'Second side').getByLabel('Sheet').selectOption('Mentors');
      const { model, nodes } = await start(page, 'book');
      expect([model.sideNames, nodes.right]).toEqual([{ left: 'Mentees', right: 'Mentors' }, 2]);
    });

    test('it asks about a form that was sent twice, and shows skipped rows and the rules of a model', async () => {
      const page = await visit(url({ view: 'new' }));
      const again = /.*Wren Ashby.*\n/.exec(LEARNERS)![0].replace('Library', 'Online');
      await drop(page, { ...FORMS, 'learners.csv': `Spring skill swap\n\n${LEARNERS}${again}` });
      await page.getByText('Someone sent the form twice').waitFor();
      await page.getByText('different values in "Where would you like to meet?"').waitFor();
      await page.getByRole('button', { name: 'Keep the last' }).press('Enter');
      await textsOf(page.getByRole('list', { name: 'How the files were read' })).toEqual([
        expect.stringMatching(/"Spring skill swap" above it is read as a title.*line 4 is skipped/),
      ]);

      expect(await page.locator('main :focus').count()).toBe(1);

      const rules = [{ rule: 'same', column: 'Where would you like to meet?', against: 'Which venue suits you best?' }];
      const buffer = Buffer.from(JSON.stringify({ rules }));
      await page.getByLabel('Model file').setInputFiles({ name: 'model.json', mimeType: '', buffer });
      await textsOf(page.getByRole('list', { name: 'Rules' })).toEqual([
        expect.stringMatching(/meet.*Learners.*venue.*Coaches/),
      ]);
      expect((await start(page, 'twice')).model.rules).toEqual(rules);
      const { metadata } = await api('GET', 'twice/nodes/wren.ashby@example.org');
      expect(metadata['Where would you like to meet?']).toBe('Online');
    });

    test('dates and numbers that can be read two ways are asked about', async () => {
      const page = await visit(url({ view: 'new' }));
      await drop(page, {
        'two ways.csv': 'id;born;price\na;01/02/2001;1,234\nb;03/04/2002;3,456\nc;05/04/2002;1,567\n',
      });
      await press(page, 'The month comes first');
      await press(page, /^Decimals follow a comma/);
      expect((await start(page, 'two ways')).model.fields).toMatchObject([{ order: 'mdy' }, { decimal: ',' }]);
    });

    test('a mended file takes the place of the broken one, and no control resets what was typed', async () => {
      const page = await visit(url({ view: 'new' }));
      const path = join(newFolder(), 'club.csv');
      writeFileSync(path, 'id,town\na,York\nb,"Bath\n');
      await page.getByLabel('Drop one file or two').setInputFiles(path);
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('club.csv')]);
      await page.getByLabel('Name this group').fill('typed');
      await page.getByLabel('Matches in each list').fill('7');

      // A browser refuses to send a file that has changed on disk since it was chosen.
      writeFileSync(path, 'id,town\na,York\nb,Bath\nc,York,Ely,Hull\n');
      await Promise.all([page.waitForResponse(/inspect/), page.getByLabel('The same thing twice').check()]);
      await drop(page, { 'club.csv': 'id,town\na,York\nb,Bath\nc,York,Ely,Hull\n' });
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('line 4')]);
      await drop(page, { 'club (mended).csv': 'id,town\na,York\nb,Bath\nc,York\n' });
      await textsOf(page.locator('.file strong')).toEqual(['club (mended).csv']);

      await page.getByLabel('Good partners').check();
      await press(page, 'Remove club (mended).csv');
      await page
        .getByLabel('Drop one file or two')
        .setInputFiles(['xlsx', 'parquet'].map((kind) => inProject(`test/fixtures/stock.${kind}`)));
      await page.getByRole('button', { name: 'Swap sides' }).dblclick();
      await textsOf(page.locator('.file strong')).toEqual(['stock.parquet', 'stock.xlsx']);
      // Nor does a look at another page.
      await page.locator('a.back').click();
      await page.getByRole('heading', { name: 'Groups' }).waitFor();
      await page.goBack();
      await press(page, 'Find matches');
      await page.getByText('Up to date').waitFor();
      expect((await api('GET', 'typed')).model.topK).toBe(7);
      await page.goBack();
      await page.getByLabel('Drop one file or two').waitFor({ state: 'attached' });
    });

    test('a reload during an upload warns first, and leaves no group', async () => {
      const page = await visit(url({ view: 'new' }));
      await drop(page, FORMS);
      await page.getByLabel('Name this group').fill('reloaded');
      const { databaseUrl } = served.place();
      const ask = async (sql: string) => (await databases.server().asSuperuser(sql, databaseUrl)).rows;
      // The import has made its group by the time that it waits here.
      await ask(`create function stall() returns trigger language plpgsql as 'begin perform pg_sleep(600); return null; end';
        create trigger stall after insert on matchloom.nodes execute function stall()`);
      const stalled = () => eventually(() => ask(`select from pg_stat_activity where wait_event = 'PgSleep'`));
      await press(page, 'Find matches');
      await stalled().toHaveLength(1);

      const dialogs: string[] = [];
      page.removeAllListeners('dialog').on('dialog', (dialog) => void (dialogs.push(dialog.type()), dialog.accept()));
      await page.reload();
      expect(dialogs).toEqual(['beforeunload']);
      await stalled().toHaveLength(0);
      await ask('drop function stall cascade');
      expect(await ask(`select from matchloom.groups where name = 'reloaded'`)).toEqual([]);
    });

    test('an upload that meets an outage keeps what was typed, and goes on after it', async () => {
      const page = await visit(url({ view: 'new' }));
      await drop(page, FORMS);
      await side(page, 'First side').getByLabel('What are they called?').fill('Pupils');
      await page.getByLabel('Name this group').fill('outage');
      await compared(page).not.toEqual([]);
      await databases.server().halt();
      await press(page, 'Find matches');
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('The database is not available')]);
      await databases.server().start();
      await page.getByRole('heading', { name: 'outage' }).waitFor();
      expect(await api('GET', 'outage')).toMatchObject({
        model: { sideNames: { left: 'Pupils' } },
        nodes: { left: 13 },
      });
    });
  });
});
