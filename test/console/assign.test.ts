import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeOnBothDatabases } from '../support/databases.js';
import { readContent } from '../support/tables.js';
import { describeInChromium, download, drop, eventually, seriousFindings, textsOf } from './browser.js';
import { FORMS, LEARNERS_A_WEEK_LATER, press, signedIn } from './forms.js';
import { serveForSuite } from './serve.js';

// A mentor's only language decides whom they can take. Dara speaks none of theirs.
const TUTORING = {
  left: ['French', 'French', 'French', 'Welsh'].map((speaks, at) => ({
    id: `e${at}`,
    name: `${['Alder', 'Birch', 'Cedar', 'Dara'][at]} Wood`,
    speaks,
    age: 20 + at,
  })),
  right: ['French', 'Danish'].map((speaks, at) => ({
    id: `r${at}`,
    name: `${['Moss', 'Fern'][at]} Glen`,
    speaks,
    age: 20,
  })),
  model: {
    sideNames: { left: 'Mentees', right: 'Mentors' },
    fields: [{ column: 'age', compare: 'number' as const, scale: 10 }],
    rules: [{ rule: 'same' as const, column: 'speaks' }],
  },
};
const COFFEE = {
  left: [20, 21, 40, 42, 45].map((age, at) => ({ id: 'abcde'[at], age })),
  model: { balance: 1, fields: [{ column: 'age', compare: 'number' as const, scale: 100 }] },
};

const rowOf = (page: Page, name: string): Locator => page.getByRole('listitem', { name, exact: true });
const partnersOf = (page: Page, name: string) => textsOf(rowOf(page, name).locator('.partner bdi'));
const figures = (page: Page) => textsOf(page.locator('.figure'));

describeInChromium('the assignment page', (visitSignedOut) => {
  describeOnBothDatabases('from two forms to a sheet of pairs', (databases) => {
    const served = serveForSuite(databases, async (loom) => {
      await loom.group('tutoring').import(TUTORING);
      await loom.group('coffee').import(COFFEE);
      await loom.group('coffee').cycle();
    });
    const { url, api } = served;
    const visit = signedIn(visitSignedOut, served);

    /** Presses a button that assigns, and gives the new pairs once the page has them. */
    async function assignBy(page: Page, button: string, group: string): Promise<Map<string, string>> {
      const before = (await api('GET', `${group}/assignment`)).assignedAt;
      const shown = page.waitForResponse(
        async (answer) =>
          answer.url().endsWith('/assignment') &&
          answer.status() === 200 &&
          ((await answer.json().catch(() => ({}))).current?.assignedAt ?? before) !== before,
      );
      await press(page, button);
      await shown;
      await page.locator('.assigned[aria-busy=false]').waitFor({ state: 'attached' });
      const { rows } = await api('GET', `${group}/assignment`);
      return new Map(rows.map((row: any) => [row.referenceId, row.matchedReferenceId]));
    }

    test('this week, with a pair kept and one forbidden, and next week for the newcomer alone', async () => {
      const page = await visit(url({ view: 'new' }));
      await drop(page, FORMS);
      await page.getByLabel('Name this group').fill('swap');
      await press(page, 'Find matches');
      await page.getByRole('link', { name: 'Assign' }).click();
      await eventually(() => page.getByLabel('Coaches: the most that each takes').inputValue()).toContain(
        'How many learners',
      );
      await page.getByLabel('Fairest').check();
      const first = await assignBy(page, 'Assign', 'swap');
      const { summary, settings } = await api('GET', 'swap/assignment');
      expect(settings).toMatchObject({ goal: 'fair', rightMax: 'How many learners can you take?' });
      await figures(page).toEqual(
        [13, 13, ...[summary.scores.median, summary.scores.min].map((score) => `${Math.round(100 * score)}%`)].map(
          String,
        ),
      );
      await textsOf(page.locator('.loads .score')).toEqual(
        summary.loads.map(({ nodes }: any) => String(nodes)).reverse(),
      );

      const [teal, rook] = ['teal.everly@example.org', 'rook.farrow@example.org'];
      await press(page, /^Keep Teal Everly with [A-Z]/);
      await page.getByText('but for 1 kept pair').waitFor();
      await press(page, /^Forbid Rook Farrow with/);
      await rowOf(page, 'Rook Farrow').getByText('Their pair is now forbidden.').waitFor();
      await page.reload();
      await page.getByLabel('Best overall').check();
      const second = await assignBy(page, 'Assign again', 'swap');
      expect((await api('GET', 'swap/assignment')).settings.keep).toEqual([[teal, first.get(teal)]]);
      expect(second.get(teal)).toBe(first.get(teal));
      expect([null, first.get(rook)]).not.toContain(second.get(rook));

      await page.getByRole('link', { name: 'Update' }).click();
      await drop(page, { 'learners.csv': LEARNERS_A_WEEK_LATER });
      await press(page, 'Update the group');
      await page.getByRole('link', { name: 'Go to the pairs' }).click();
      await page.getByText('1 newcomer has joined').waitFor();
      await press(page, 'Unplaced');
      await textsOf(page.locator('.assigned strong')).toEqual(['Tern Yarrow']);
      const third = await assignBy(page, 'Place only the newcomers', 'swap');
      await page.getByText('Everyone is placed.').waitFor();
      second.delete('wren.ashby@example.org');
      expect(third).toEqual(new Map([...second, ['tern.yarrow@example.org', expect.any(String)]]));
      await press(page, 'Kept');
      await textsOf(page.locator('.assigned strong')).toEqual(['Teal Everly']);

      const file = await download(page, { button: /^Download pairs/, format: 'xlsx', columns: ['When are you free?'] });
      const [header, ...rows] = (await readContent(file.bytes)).rows;
      const cells = (column: string) => rows.map((row) => row[header.indexOf(column)]);
      expect(file.name).toBe('swap pairs.xlsx');
      expect(cells('matched_reference_id')).toEqual([...third.values()]);
      expect([cells('What is your name?'), cells('When are you free?')].map((column) => column.at(-1))).toEqual([
        'Tern Yarrow',
        'Sundays',
      ]);
    });

    if (databases.embedded) return;

    test('on a dark phone it says who is unplaced and why, and pairs two by hand from the keyboard', async () => {
      const page = await visit(url({ group: 'tutoring', view: 'assign' }), {
        viewport: { width: 320, height: 640 },
        colorScheme: 'dark',
      });
      const most = 'Mentors: the most that each takes';
      await page.getByLabel(most).selectOption('number');
      await page.getByLabel(`${most}, as a number`).fill('2.5');
      await press(page, 'Assign');
      await page.getByText('Type a whole number').waitFor();
      expect((await api('GET', 'tutoring/assignment')).run).toBe(null);
      await page.getByLabel(`${most}, as a number`).fill('2');
      await assignBy(page, 'Assign', 'tutoring');
      await page.getByText('if each took up to 3').waitFor();
      await rowOf(page, 'Cedar Wood').getByText('Everyone whom they could have is full.').waitFor();
      await rowOf(page, 'Dara Wood').getByText('A rule leaves them nobody. A pair is allowed only if both').waitFor();
      await textsOf(page.locator('.loads li')).toEqual(['2 partners1Moss Glen', 'No partner1Fern Glen']);
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

      await page.getByRole('button', { name: 'Choose a partner for Dara Wood' }).press('Enter');
      await textsOf(page.locator('.causes li')).toEqual(['A pair is allowed only if both have the same “speaks”.2']);
      await page.keyboard.type('fern');
      await page.keyboard.press('Enter');
      await page.getByText('Dara Wood’s speaks, Welsh, is not the same as Fern Glen’s, Danish.').waitFor();
      expect(await seriousFindings(page)).toEqual([]);
      await assignBy(page, 'Pair them anyway', 'tutoring');
      await partnersOf(page, 'Dara Wood').toEqual(['Fern Glen']);
      expect(await page.evaluate(() => document.activeElement!.ariaLabel)).toBe('Choose a partner for Dara Wood');

      await page.getByLabel('Kept pairs stand even if').uncheck();
      await press(page, 'Assign again');
      await textsOf(page.getByRole('alert')).toEqual([
        expect.stringMatching(/earlier pairs still stand.*let the pair go/),
      ]);
      await press(page, 'Mentors');
      await partnersOf(page, 'Moss Glen').toEqual(['Alder Wood', 'Birch Wood']);
      await press(page, 'Keep Fern Glen with Dara Wood');
      await page.getByText('Any pair may change.').waitFor();
      expect((await assignBy(page, 'Assign again', 'tutoring')).get('e3')).toBe(null);
    });

    test('within one side, a pair is kept or forbidden for both, and someone left over can join one', async () => {
      const page = await visit(url({ group: 'coffee', view: 'assign' }));
      await assignBy(page, 'Assign', 'coffee');
      await figures(page).toEqual(['4', '2', '99%', '98%']);
      await press(page, 'c with d 98%');
      await textsOf(page.getByRole('dialog').locator('.score')).toEqual(['+98%', '98%']);
      await press(page, 'Close');
      await press(page, 'Keep b with a');
      await page.getByRole('button', { name: 'Keep a with b', pressed: true }).waitFor();
      await press(page, 'Forbid d with c');
      await partnersOf(page, 'c').toEqual([]);
      await press(page, 'Undo the ban on c with d');
      await partnersOf(page, 'd').toEqual(['c']);
      await page.getByLabel('left over joins a pair').check();
      await assignBy(page, 'Assign again', 'coffee');
      await partnersOf(page, 'e').toEqual(['d', 'c']);
    });
  });
});
