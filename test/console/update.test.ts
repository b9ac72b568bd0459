import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { describeOnEmbedded, describeOnPostgres, type TestDatabases } from '../support/databases.js';
import { describeInChromium, drop, eventually, seriousFindings, textsOf, type Visit } from './browser.js';
import { COACHES, inProject, LEARNERS, LEARNERS_A_WEEK_LATER, press, signedIn } from './forms.js';
import { serveForSuite } from './serve.js';

const IBIS = 'ibis.calloway@example.org';
const [KEPT, BARRED] = COACHES.match(/[\w.]+@example\.org/g)!;

const namesUnder = (page: Page, title: string) => textsOf(page.getByRole('region', { name: title }).locator('strong'));

function updating(databases: TestDatabases, visitSignedOut: Visit, groups: string[]) {
  const served = serveForSuite(databases, async (loom) => {
    const [left, right] = ['learners', 'coaches'].map((name) => inProject(`examples/forms/${name}.csv`));
    const model = { sideNames: { left: 'Learners', right: 'Coaches' } };
    for (const name of groups) await loom.group(name).import({ left, right, model });
    const first = loom.group(groups[0]);
    await first.exclude([[IBIS, BARRED]]);
    await first.cycle();
    await first.assign({ keep: [[IBIS, KEPT]] });
  });
  async function open(group: string, options?: Parameters<Visit>[1]): Promise<Page> {
    const page = await signedIn(visitSignedOut, served)(served.url({ group, view: 'update' }), options);
    await page.getByText('New file of Learners').waitFor();
    return page;
  }
  return { open, api: served.api };
}

describeInChromium('an update from a later export', (visit) => {
  describeOnEmbedded('a week later', (databases) => {
    const { open, api } = updating(databases, visit, ['swap']);

    test('shows who joined, left and changed, stores nothing until told, and keeps the rest', async () => {
      const page = await open('swap', { viewport: { width: 320, height: 640 }, colorScheme: 'dark' });
      const before = await api('GET', 'swap');
      await drop(page, { 'Learners (Responses) (1).csv': LEARNERS_A_WEEK_LATER });
      await namesUnder(page, 'Joined').toEqual(['Tern Yarrow']);
      // A look at another page loses no file.
      await page.getByRole('link', { name: 'Cycles' }).click();
      await page.getByRole('heading', { name: 'Cycles' }).waitFor();
      await page.goBack();
      await namesUnder(page, 'Left').toEqual(['Wren Ashby']);
      await namesUnder(page, 'Changed').toEqual(['Ibis Calloway']);
      await textsOf(page.getByRole('definition')).toEqual(['Library → Online']);
      expect(await api('GET', 'swap')).toEqual(before);
      expect(await seriousFindings(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);

      await page.getByRole('button', { name: 'Update the group' }).press('Enter');
      await page.getByText('The group is updated').waitFor();
      expect(await page.locator('main :focus').count()).toBe(1);
      await eventually(() => api('GET', 'swap')).toMatchObject({ fresh: true, model: before.model, exclusions: 1 });
      const ids = (await api('GET', 'swap/nodes')).nodes.map(({ referenceId }: any) => referenceId);
      expect(ids).toContain('tern.yarrow@example.org');
      expect(ids).not.toContain('wren.ashby@example.org');
      expect((await api('GET', 'swap/assignment?status=kept')).rows).toMatchObject([
        { referenceId: IBIS, matchedReferenceId: KEPT },
      ]);
    });
  });

  describeOnPostgres('mishaps', (databases) => {
    const { open, api } = updating(databases, visit, ['swap', 'deleted']);

    test('a broken file, a form sent twice, a reworded question and a short file are each caught', async () => {
      const page = await open('swap');
      const give = (text: string) => drop(page, { 'learners.csv': text });
      await give(`${LEARNERS}"unclosed`);
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('learners.csv')]);

      await give(LEARNERS + /.*Wren Ashby.*\n/.exec(LEARNERS)![0].replace('Library', 'Online'));
      await press(page, 'Keep the last');
      await namesUnder(page, 'Changed').toEqual(['Wren Ashby']);

      await give(LEARNERS.replace('When are you free?', 'When can you come?'));
      await page.getByText('The file of Learners has no column "When are you free?"').waitFor();

      await give(LEARNERS.split('\n').slice(0, 3).join('\n'));
      await press(page, 'Update the group');
      await page.getByLabel('Yes, remove them').and(page.locator(':focus')).waitFor();
      expect((await api('GET', 'swap')).nodes.left).toBe(13);
      expect(await seriousFindings(page)).toEqual([]);
      await page.getByLabel('Each file holds everyone').uncheck();
      await page.getByText('Nobody has joined, left or changed').waitFor();
      await page.getByLabel('Each file holds everyone').check();
      await page.getByLabel('Yes, remove them').check();
      await press(page, 'Update the group');
      await page.getByText('The group is updated').waitFor();
      expect((await api('GET', 'swap')).nodes.left).toBe(2);
    });

    test('an update does not bring back a group that was deleted', async () => {
      const page = await open('deleted');
      await drop(page, { 'learners.csv': LEARNERS_A_WEEK_LATER });
      await namesUnder(page, 'Joined').toHaveLength(1);
      // Deleted at the last moment, so that no poll can tell the page first.
      await page.route('**/deleted/update', (route) => api('DELETE', 'deleted').then(() => route.continue()));
      await press(page, 'Update the group');
      await page.getByText('may have been deleted').waitFor();
      await expect(api('GET', 'deleted')).rejects.toThrow('no-such-group');
    });
  });
});
