import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Model } from '../../src/index.js';
import { describeOnEmbedded, describeOnPostgres, type TestDatabases } from '../support/databases.js';
import { describeInChromium, eventually, listedIds, seriousFindings, textsOf, type Visit } from './browser.js';
import { serveForSuite } from './serve.js';
import { CLUB, CLUB_MODEL, EVERY_KEY, MENTEES, MENTORS } from './tune-groups.js';

const press = (within: Page | Locator, name: string) => within.getByRole('button', { name }).click();
const entry = (within: Page | Locator, name: string) => within.getByRole('group', { name, exact: true });
const weightOf = (page: Page, name: string) => entry(page, name).getByLabel('Exact weight');
const previewOf = (page: Page) => page.getByRole('region', { name: 'Preview' });
const optionsOf = (select: Locator) => textsOf(select.getByRole('option'));
const isMarked = (control: Locator) => eventually(() => control.getAttribute('aria-invalid')).toBe('true');
const hasFocus = (control: Locator) => eventually(() => control.and(control.page().locator(':focus')).count()).toBe(1);

async function save(page: Page): Promise<void> {
  await press(page, 'Save model');
  await page.getByRole('button', { name: 'Save model' }).waitFor({ state: 'detached' });
}

async function addForm(page: Page, kind: string): Promise<Locator> {
  await page.getByText('Add a question', { exact: true }).click();
  const form = page.getByRole('form', { name: 'Add a question' });
  await form.getByLabel('Look for').selectOption({ label: kind });
  return form;
}

/** Serves a copy of the club under each of these names, and two sides under `EVERY_KEY`. */
function tuning(databases: TestDatabases, visit: Visit, clubs: string[], mentorings: string[] = []) {
  const { url, link, api } = serveForSuite(databases, async (loom) => {
    for (const name of clubs) await loom.group(name).import({ left: CLUB, model: CLUB_MODEL });
    for (const name of mentorings) await loom.group(name).import({ left: MENTEES, right: MENTORS, model: EVERY_KEY });
    await loom.group(clubs[0]).cycle();
  });
  async function tune(group: string, options?: Parameters<Visit>[1]): Promise<Page> {
    const page = await visit(link(), options);
    await page.getByRole('button', { name: 'Sign out' }).waitFor();
    await page.goto(url({ group, view: 'tune' }));
    await previewOf(page).locator('[aria-busy=false]').waitFor();
    return page;
  }
  return { tune, api, stored: async (group: string): Promise<Model> => (await api('GET', group)).model };
}

describeInChromium('Tune', (visit) => {
  describeOnEmbedded('a journey', (databases) => {
    const { tune, stored } = tuning(databases, visit, ['club']);

    test('edits to weights, scales and rules are previewed by name, change nothing until they are saved, and can be taken back', async () => {
      const page = await tune('club');
      const preview = previewOf(page);
      await preview.getByText('The list of Ada Quill').waitFor();
      await entry(page, 'age').getByRole('slider').fill('8');
      await preview.getByText('1 moved up · 1 moved down').waitFor();
      await entry(page, 'age').getByLabel('No longer alike').fill('20');
      await textsOf(preview.getByRole('listitem')).toEqual([
        '1Cy Marsh55%1',
        '2Di Fenn44%New',
        'Bo Reedwas number 1Gone',
      ]);
      await press(page, 'Remove rule 1');
      await textsOf(preview.locator('strong')).toEqual(['Ed Lark', 'Cy Marsh']);
      await press(page, 'Add a rule');
      await entry(page, 'Rule 1').getByLabel('Question').selectOption('city');
      await page.getByText('A pair is allowed only if both have the same “city”.').waitFor();
      await textsOf(preview.locator('strong')).toEqual(['Ed Lark', 'Bo Reed']);
      // Ed had no match, and gains two. Bo keeps his one match, and the other three keep one of two.
      await preview
        .getByText('Of 5 lists, 0 would be empty (now 1). On average, 63% of a top ten would stay.')
        .waitFor();
      expect(await stored('club')).toEqual(CLUB_MODEL);

      await page.getByRole('link', { name: 'Matches' }).click();
      await page.getByRole('link', { name: /^Ada Quill/ }).click();
      await listedIds(page).toEqual(['Bo Reed', 'Cy Marsh']);
      await page.getByRole('link', { name: 'Tune' }).click();
      await save(page);
      await preview.getByText('The same order as the saved list.').waitFor();
      await page.getByRole('link', { name: 'Matches' }).click();
      await listedIds(page).toEqual(['Ed Lark', 'Bo Reed']);

      await page.getByRole('link', { name: 'Tune' }).click();
      await page.getByRole('region', { name: 'The model before' }).getByText('both have the same “club”').waitFor();
      await press(page, 'Go back to this model');
      await eventually(() => weightOf(page, 'age').inputValue()).toBe('1');
      expect(await stored('club')).toEqual(CLUB_MODEL);
      await page.getByRole('link', { name: 'Matches' }).click();
      await listedIds(page).toEqual(['Bo Reed', 'Cy Marsh']);
    });
  });

  describeOnPostgres('edits', (databases) => {
    const clubs = ['club', 'tabs', 'deleted', 'slow', 'numbers', 'fitting', 'levels', 'outage'];
    const { tune, api, stored } = tuning(databases, visit, clubs, ['kept', 'built', 'shown']);

    test('a save keeps every key that was not edited', async () => {
      const page = await tune('kept');
      await page.getByLabel('Most matches in a list').fill('3');
      await save(page);
      expect(await stored('kept')).toEqual({ ...EVERY_KEY, topK: 3 });
    });

    test('each kind of field and rule can be built from its controls', async () => {
      await api('PUT', 'built', { model: { fields: [] } });
      const page = await tune('built');
      await page.getByText('Count from a date', { exact: true }).click();
      await page.getByLabel('Call it').fill('age');
      await press(page, 'Add this number');
      await page.getByLabel('Count up to this day').fill('2031-03-25');

      const form = await addForm(page, 'Close numbers');
      const add = async (kind: string, choices: Record<string, string>) => {
        await form.getByLabel('Look for').selectOption(kind);
        await choose(form, choices);
        await press(form, 'Add this question');
      };
      async function choose(within: Locator, choices: Record<string, string>): Promise<void> {
        for (const [label, value] of Object.entries(choices)) {
          const control = within.getByLabel(new RegExp(`^${label}`));
          await ((await control.evaluate((one) => one.tagName)) === 'SELECT'
            ? control.selectOption(value)
            : control.fill(value));
        }
      }
      await add('number', { Question: 'age' });
      await add('text', { Question: 'about' });
      await add('category', { Question: 'phone' });
      await add('category', { Question: 'first choice', 'Compared with': 'id' });
      await add('boost', { Question: 'rating', 'No bonus at': '1', 'The full bonus at': '5' });
      for (const more of await page.getByText('More choices').all()) await more.click();
      await choose(entry(page, 'age'), { 'Full marks when': 'atMost', 'Marks if .*Right': '100' });
      await choose(entry(page, 'about'), { Compare: 'words' });
      await choose(entry(page, 'phone'), { Compare: 'phone' });

      for (let count = 0; count < 3; count++) await press(page, 'Add a rule');
      await choose(entry(page, 'Rule 1'), { Condition: 'covers', Question: 'skills', 'What they want': 'needs' });
      await choose(entry(page, 'Rule 2'), { Condition: 'shares', Question: 'needs', 'Compared with': 'skills' });
      await entry(page, 'Rule 2').getByLabel('Condition').selectOption('any');
      await press(page, 'Add an alternative');
      await choose(entry(page, 'Alternative 2'), {
        Condition: 'is',
        Whose: 'right',
        Question: 'remote',
      });
      await entry(page, 'Alternative 2').getByLabel('Whose').selectOption('');
      await page.getByText('This was asked of Right side alone').waitFor();
      await entry(page, 'Alternative 2').getByLabel('Whose').selectOption('right');
      await entry(page, 'Alternative 2').getByLabel('yes', { exact: true }).check();
      await choose(entry(page, 'Rule 3'), {
        Condition: 'is',
        Question: 'age',
        'The answer must': 'limits',
        'At most': '17',
      });
      await entry(page, 'Rule 3').getByLabel('Condition').selectOption('none');
      await page.getByText('A pair is never allowed if the other’s “age” is at most 17.').waitFor();
      expect(await page.getByRole('button', { name: 'Stop counting age' }).count()).toBe(0);
      await page.getByLabel('Even out').fill('50');
      await previewOf(page).getByText('does not even out who is listed').waitFor();
      await save(page);

      expect(await stored('built')).toEqual({
        derive: { age: { yearsSince: 'born' } },
        today: '2031-03-25',
        fields: [
          { compare: 'number', column: 'age', prefer: 'atMost', ifBlank: { against: 1 } },
          { compare: 'text', column: 'about', tokens: 'words' },
          { compare: 'category', column: 'phone', normalize: 'phone' },
          { compare: 'category', column: 'first choice', against: 'id' },
          { compare: 'boost', column: 'rating', from: 1, to: 5, side: 'right' },
        ],
        rules: [
          { rule: 'covers', column: 'skills', wanted: 'needs' },
          {
            rule: 'any',
            rules: [
              { rule: 'shares', column: 'needs', against: 'skills' },
              { rule: 'is', side: 'right', column: 'remote', values: ['yes'] },
            ],
          },
          { rule: 'none', rules: [{ rule: 'is', column: 'age', max: 17 }] },
        ],
        balance: 0.5,
        topK: 100,
        threshold: 0.05,
      });
    });

    test('of two tabs, the second is stopped, keeps its draft, and can add it to the first', async () => {
      const [first, second] = [await tune('tabs'), await tune('tabs')];
      await weightOf(second, 'age').fill('7');
      await press(first, 'Remove rule 1');
      await save(first);
      await press(second, 'Save model');
      await second.getByText('this model was changed somewhere else').waitFor();
      expect(await stored('tabs')).toEqual({ ...CLUB_MODEL, rules: [] });
      expect(await weightOf(second, 'age').inputValue()).toBe('7');

      await press(second, 'Add my changes to theirs');
      await save(second);
      expect(await stored('tabs')).toMatchObject({ rules: [], fields: [{ weight: 3 }, { weight: 7 }] });

      // Nor does going back undo a save that the page has not seen.
      await first.route('**/rollback', (route) =>
        api('PUT', 'tabs', { model: CLUB_MODEL }).then(() => route.continue()),
      );
      await press(first, 'Go back to this model');
      await first.getByText('has just been changed somewhere else').waitFor();
      expect(await stored('tabs')).toEqual(CLUB_MODEL);
    });

    test('a save does not bring back a group that was deleted', async () => {
      const page = await tune('deleted');
      await weightOf(page, 'age').fill('7');
      // Deleted at the last moment, so that no poll can tell the page first.
      await page.route('**/groups/deleted', async (route) => {
        if (route.request().method() === 'PUT') await route.fetch({ method: 'DELETE', postData: '{}' });
        await route.continue();
      });
      await press(page, 'Save model');
      await page.getByText('There is no such group').waitFor();
      await expect(stored('deleted')).rejects.toThrow('no-such-group');
    });

    test('an edit during a save stays, as unsaved', async () => {
      const page = await tune('slow');
      await weightOf(page, 'age').fill('7');
      await page.route('**/groups/slow', async (route) => {
        if (route.request().method() === 'PUT') await weightOf(page, 'city').fill('9');
        await route.continue();
      });
      await Promise.all([page.waitForResponse('**/slow/model'), press(page, 'Save model')]);
      await page.getByText('Not saved yet').waitFor();
      expect((await stored('slow')).fields).toMatchObject([{ weight: 3 }, { weight: 7 }]);
      await save(page);
      expect((await stored('slow')).fields).toMatchObject([{ weight: 9 }, { weight: 7 }]);
    });

    test('a wrong number is marked and stops the save; 0 is off, and an empty scale automatic', async () => {
      const page = await tune('numbers');
      const typed: [Locator, wrong: string, right: string][] = [
        [page.getByLabel('Most matches in a list'), '2000', '1,000'],
        [page.getByLabel('A match scores over'), '150', '7,5'],
        [weightOf(page, 'city'), 'abc', '0'],
        [entry(page, 'age').getByLabel('No longer alike'), '0', ''],
      ];
      for (const [control, wrong, right] of typed) {
        await control.clear();
        await control.pressSequentially(wrong);
        await press(page, 'Save model');
        await hasFocus(control);
        await textsOf(page.locator('.fault:visible')).toEqual([expect.stringMatching(/^Type a/)]);
        expect(await control.inputValue()).toBe(wrong);
        await control.fill(right);
      }
      expect(await stored('numbers')).toEqual(CLUB_MODEL);
      await entry(page, 'city').getByText('Off').waitFor();
      // By age alone, Bo is too far from everyone. Ed had no match before.
      await page.getByText('Saving would leave 2 of the 5 lists tried with no match').waitFor();
      await save(page);
      const fields = [{ column: 'age', compare: 'number' }];
      expect(await stored('numbers')).toEqual({ ...CLUB_MODEL, topK: 1000, threshold: 0.075, fields });
      await entry(page, 'city').waitFor({ state: 'detached' });
      expect(await entry(page, 'age').getByLabel('No longer alike').inputValue()).toBe('');
    });

    test('only columns that fit are offered, doubts are asked at the control, and the preview warns', async () => {
      const page = await tune('fitting');
      const form = await addForm(page, 'Close numbers');
      await optionsOf(form.getByLabel('Question')).toEqual(['age', 'C++ level', 'fee', 'height', 'youngest']);
      await form.getByLabel('Question').selectOption('height');
      await form.getByRole('button').dblclick();
      await textsOf(previewOf(page).locator('.notice.warn')).toEqual([expect.stringMatching(/height.*tall/)]);
      expect(await entry(page, 'height').count()).toBe(1);

      await form.getByLabel('Question').selectOption('fee');
      await press(form, 'Add this question');
      await isMarked(entry(page, 'fee').getByLabel('Decimals follow'));
      await entry(page, 'fee').getByLabel('Decimals follow').selectOption('.');

      const rule = entry(page, 'Rule 1');
      await rule.getByLabel('Condition').selectOption('between');
      for (const label of ['Question', 'At least their', 'At most their']) await isMarked(rule.getByLabel(label));
      await rule.getByLabel('Question').selectOption('age');
      await optionsOf(rule.getByLabel('Question')).toEqual(['age', 'fee', 'height', 'youngest']);
      await rule.getByLabel('At least their').selectOption('youngest');
      await rule.getByLabel('Each must accept the other').uncheck();
      await rule.getByLabel('Condition').selectOption('among');
      await rule.getByLabel('What they want').selectOption('youngest');
      await save(page);
      expect(await stored('fitting')).toMatchObject({
        fields: [{}, {}, { column: 'height' }, { column: 'fee', decimal: '.' }],
        rules: [{ rule: 'among', column: 'age', wanted: 'youngest', mutual: false }],
      });
    });

    test('levels come back with their field, or are asked for, and names stay as they were typed', async () => {
      const belt = { column: 'belt', compare: 'number', levels: ['white', 'green', 'black'] };
      await api('PUT', 'levels', { model: { fields: [belt] } });
      const page = await tune('levels');
      await press(page, 'Remove belt');
      const form = await addForm(page, 'Close numbers');
      for (const column of ['belt', 'C++ level']) {
        await form.getByLabel('Question').selectOption(column);
        await press(form, 'Add this question');
      }
      await form.getByLabel('Look for').selectOption('scale');
      await form.getByLabel('Question').selectOption('club');
      expect(await form.getByLabel('from lowest to highest').inputValue()).toBe('chess\nrowing');
      await previewOf(page).getByRole('img', { name: 'belt: 50%, C++ level: 50%' }).waitFor();
      await form.getByLabel('Look for').selectOption('boost');
      await form.getByLabel('Question').selectOption('belt');
      await form.getByLabel('No bonus at').selectOption({ label: 'green' });
      await form.getByLabel('The full bonus at').selectOption({ label: 'black' });
      await press(form, 'Add this question');
      await save(page);
      expect((await stored('levels')).fields).toEqual([
        belt,
        { column: 'C++ level', compare: 'number', levels: ['Beginner', 'Intermediate', 'Expert'] },
        { ...belt, compare: 'boost', from: 1, to: 2 },
      ]);
    });

    test('the focus stays nearby after Remove and Discard, and a double click removes one entry', async () => {
      const page = await tune('club');
      await page.getByRole('button', { name: 'Remove city' }).press('Enter');
      await hasFocus(page.getByRole('button', { name: 'Remove age' }));
      await page.getByRole('button', { name: 'Remove rule 1' }).press('Enter');
      await hasFocus(page.getByRole('button', { name: 'Add a rule' }));
      await page.getByRole('button', { name: 'Discard' }).press('Enter');
      await hasFocus(page.getByLabel('Preview another person'));

      await page.getByRole('button', { name: 'Remove city' }).dblclick();
      await textsOf(page.locator('.entry-head strong')).toEqual(['age']);
    });

    test.each([
      ['wide', { viewport: { width: 1280, height: 900 } }],
      ['on a phone in the dark', { viewport: { width: 320, height: 640 }, colorScheme: 'dark' }],
    ] as const)('axe-core finds nothing serious, and nothing scrolls sideways: %s', async (_, options) => {
      await api('PUT', 'shown', { model: { ...EVERY_KEY, topK: options.viewport.height } });
      const page = await tune('shown', options);
      await page.locator('details').evaluateAll((all) => all.forEach((one) => one.setAttribute('open', '')));
      await weightOf(page, 'about').fill('0');
      await page.getByText('would be empty').waitFor();
      expect(await seriousFindings(page)).toEqual([]);
      await page.getByLabel('Most matches in a list').fill('0');
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(options.viewport.width);
    });

    test('an outage keeps all that was typed, and the save goes through when it ends', async () => {
      const page = await tune('outage');
      await weightOf(page, 'age').fill('7');
      const form = await addForm(page, 'A bonus for a high or low number');
      await form.getByLabel('No bonus at').fill('18');
      await databases.server().halt();
      try {
        await weightOf(page, 'city').fill('2');
        await press(page, 'Save model');
        await textsOf(page.getByRole('alert')).toHaveLength(1);
        await page.getByLabel('Most matches in a list').fill('4');
      } finally {
        await databases.server().start();
      }
      await page.getByText('Not saved yet').waitFor();
      await textsOf(page.getByRole('alert')).toEqual([]);
      expect(await stored('outage')).toMatchObject({ topK: 2, fields: [{ weight: 2 }, { weight: 7 }] });
      expect(await page.getByLabel('Most matches in a list').inputValue()).toBe('4');
      expect(await form.getByLabel('No bonus at').inputValue()).toBe('18');
    });
  });
});
