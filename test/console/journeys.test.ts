import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { match, type Model } from '../../src/index.js';
import { matchesIn } from '../cli/command-line.js';
import { describeOnEmbedded } from '../support/databases.js';
import { inventRows } from '../support/invented-rows.js';
import { describeInChromium, download, drop, eventually, listedIds, textsOf, type Visit } from './browser.js';
import { serveForSuite } from './serve.js';

const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const [MENTEES, MENTORS] = ['mentees', 'mentors'].map((name) => inProject(`examples/mentoring/${name}.csv`));

// For "a": b scores 3/4 by city, c and d score 1/8 and 1/20 by age, and the rule bars e, who so has no match.
const CLUB = [
  { id: 'a', city: 'York', age: 30, club: 'chess' },
  { id: 'b', city: 'York', age: 60, club: 'chess' },
  { id: 'c', city: 'Bath', age: 35, club: 'chess' },
  { id: 'd', city: 'Bath', age: 38, club: 'chess' },
  { id: 'e', city: 'York', age: 30, club: 'rowing' },
];
const CLUB_MODEL: Model = {
  topK: 2,
  threshold: 0.01,
  fields: [
    { column: 'city', compare: 'category', weight: 3 },
    { column: 'age', compare: 'number', scale: 10 },
  ],
  rules: [{ rule: 'same', column: 'club' }],
};

const press = (page: Page, name: string) => page.getByRole('button', { name }).click();

describeInChromium('the console', (visitSignedOut) => {
  describeOnEmbedded('journeys', (databases) => {
    const { url, link, api } = serveForSuite(databases, async (loom) => {
      for (const name of ['club', 'excluding']) {
        await loom.group(name).import({ left: CLUB, model: CLUB_MODEL });
        await loom.group(name).cycle();
      }
    });

    const visit: Visit = async (address, options) => {
      const page = await visitSignedOut(link(), options);
      await page.getByRole('button', { name: 'Sign out' }).waitFor();
      await page.goto(address);
      return page;
    };

    test('the link that serve prints opens it, and its token is in no address that is sent or kept', async () => {
      const page = await visitSignedOut(url());
      const addresses: string[] = [];
      page.on('request', (request) => addresses.push(request.url()));
      await page.getByText('Enter your key').waitFor();
      await page.goto(link());
      await page.getByRole('link', { name: /^club/ }).waitFor();
      expect(addresses.length).toBeGreaterThan(1);
      expect([page.url(), ...addresses].join()).not.toContain('mla_');
    });

    test('two dropped files give a model with reasons, then the lists that match gives', async () => {
      const page = await visit(url());

      await drop(page, { 'mentees.csv': readFileSync(MENTEES, 'utf8'), 'mentors.csv': readFileSync(MENTORS, 'utf8') });
      await textsOf(page.getByRole('list', { name: 'Compared' }).locator('strong')).toContain('languages');
      await textsOf(page.getByRole('list', { name: 'Left out' })).toEqual([
        expect.stringContaining('min_mentor_years'),
      ]);

      await page.getByLabel('The same thing twice').check();
      await textsOf(page.getByRole('list', { name: 'Compared' }).locator('.badge')).toEqual(['Similar wording']);
      await page.getByLabel('Name this group').fill('club');
      await press(page, 'Find matches');
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('already a group called "club"')]);

      await page.getByLabel('Name this group').fill('mentoring');
      await press(page, 'Find matches');
      await page.getByRole('link', { name: /^Mentors/ }).click();
      await page.getByRole('button', { name: 'Download lists of Mentors' }).waitFor();
      const { name, text } = await download(page);
      const lists = await match({ left: MENTEES, right: MENTORS, preset: 'linkage', side: 'right' });
      const expected = lists.flatMap((list) =>
        list.matches.map((one) => [list.referenceId, one.referenceId, one.score]),
      );
      expect(name).toBe('mentoring lists of Mentors.csv');
      expect(matchesIn(text).map(String).sort()).toEqual(expected.map(String).sort());

      // An exclusion names the left node first, from whichever side it is made.
      const [mentor, mentee] = expected[0].map(String);
      await page.goto(url({ group: 'mentoring', view: 'matches', side: 'right', node: mentor, other: mentee }));
      await press(page, 'Exclude this pair');
      await page.getByRole('button', { name: `Undo the exclusion of ${mentee}` }).waitFor();
      expect((await api('GET', `mentoring/nodes/${mentee}/matches/${mentor}`)).verdict).toBe('excluded');
    });

    test('a larger file shows warnings and progress, and its nodes come a page at a time', async () => {
      const rows = inventRows(1, 4000, { variety: 40 }).map(({ id, kind, tags, age }: any) => ({
        id,
        religion: kind,
        tags,
        age,
      }));
      const page = await visit(url({ view: 'new' }));
      const buffer = gzipSync(rows.map((row) => JSON.stringify(row)).join('\n'));
      await page.getByLabel('Drop one file or two').setInputFiles({ name: 'many.jsonl.gz', mimeType: '', buffer });
      await textsOf(page.getByRole('list', { name: 'Left out' })).toEqual([expect.stringMatching(/religionsensitive/)]);
      await Promise.all([page.getByRole('progressbar').waitFor(), press(page, 'Find matches')]);
      await page.getByText('Up to date').waitFor();

      await page.getByRole('link', { name: 'Matches' }).click();
      const found = page.getByRole('region', { name: 'People' }).locator('strong');
      const ids = rows.map(({ id }) => id as string).sort();
      await textsOf(found).toEqual(ids.slice(0, 10));
      await press(page, 'Next');
      await textsOf(found).toEqual(ids.slice(10, 20));
      await page.getByLabel('Find someone').fill('n3999');
      await textsOf(found).toEqual(['n3999']);
      await found.click();
      await listedIds(page).toHaveLength(10);
      await press(page, 'Show more');
      const { matches } = await api('GET', 'many/nodes/n3999/matches?limit=60');
      await listedIds(page).toEqual(matches.map(({ referenceId }) => referenceId));
    });

    test('a list shows shares and values side by side, and says why another node is not in it', async () => {
      const page = await visit(url({ group: 'club', view: 'matches' }));
      await page.getByLabel('Find someone').fill('york');
      await textsOf(page.getByRole('region', { name: 'People' }).locator('strong')).toEqual(['a', 'b', 'e']);
      await page.getByRole('link', { name: /^a York/ }).click();
      await listedIds(page).toEqual(['b', 'c']);

      const bar = page.getByRole('img', { name: 'city: 75%, age: 0%' });
      const [whole, filled] = [await bar.boundingBox(), await bar.locator('span').boundingBox()];
      expect(filled!.width / whole!.width).toBeCloseTo(0.75);
      await bar.click();
      await textsOf(page.getByRole('row', { name: /^age/ }).getByRole('cell')).toEqual(['30', '60', '0']);

      const verdict = page.getByRole('region', { name: 'Why not this one?' }).locator('.notice');
      await page.getByRole('combobox').fill('rowing');
      await page.getByRole('option').click();
      await textsOf(verdict).toEqual([
        expect.stringMatching(/A rule keeps them aparta’s club, chess, is not the same as e’s, rowing.\n.*100%/),
      ]);
      await page.getByRole('combobox').fill('38');
      await page.getByRole('combobox').press('Enter');
      await textsOf(verdict).toEqual([expect.stringContaining('d is number 3, and a list holds 2')]);
      await page.reload();
      await textsOf(verdict).toEqual([expect.stringContaining('d is number 3')]);
    });

    test('the charts count every list, and lead to why one is empty', async () => {
      const page = await visit(url({ group: 'club' }));
      await textsOf(page.locator('.figure')).toEqual(['80%', '7', expect.any(String), 'Exact']);
      await page.getByTitle('75% to 80%: 2').waitFor();
      await page.getByTitle('In 0 lists: 1').waitFor();
      await page.getByRole('region', { name: 'With no match' }).getByRole('link', { name: 'e' }).click();
      await textsOf(page.locator('.causes li')).toEqual(['A pair is allowed only if both have the same “club”.4']);
    });

    test('an excluded pair is gone at once, a cycle refills the list, and it can be undone', async () => {
      const page = await visit(url({ group: 'excluding', view: 'matches', node: 'a' }));
      await page.getByRole('button', { name: /^1 b/ }).click();
      await press(page, 'Exclude this pair');
      await listedIds(page).not.toContain('b');
      await page.getByText('1 change waiting').waitFor();
      await press(page, 'Run a cycle');
      await page.getByText('Up to date').waitFor();
      await listedIds(page).toEqual(['c', 'd']);

      await page.goto(url({ group: 'excluding', view: 'matches', node: 'b' }));
      await press(page, 'Undo the exclusion of a');
      await page.getByText('a is allowed again, and returns then').waitFor();
      await press(page, 'Run it now');
      await listedIds(page).toEqual(['a']);
    });

    test('a failed cycle shows its cause, which can be mended, and a group can be deleted', async () => {
      await api('PUT', 'dates', { model: { fields: [{ column: 'born', compare: 'date' }] } });
      await api('PUT', 'dates/nodes/a', { metadata: { born: '01/02/2001' } });
      await api('PUT', 'dates/nodes/b', { metadata: { born: '03/04/2002' } });
      const page = await visit(url({ group: 'dates', view: 'cycles' }));
      await press(page, 'Run a cycle');
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('"born" are ambiguous')]);
      await textsOf(page.getByRole('list', { name: 'Cycles' })).toEqual([expect.stringMatching(/Failed.*ambiguous/)]);

      await page.getByRole('link', { name: 'Tune' }).click();
      await page.getByLabel('Dates such as 01/02').selectOption('dmy');
      await page.getByText('Saving makes every list again').waitFor();
      await press(page, 'Save model');
      await page.getByText('Up to date').waitFor();

      await page.getByRole('link', { name: 'Cycles' }).click();
      await press(page, 'Delete this group');
      await press(page, 'Delete the group');
      await page.getByRole('link', { name: /^club 5 people Up to date/ }).waitFor();
      expect(await page.getByRole('link', { name: /^dates/ }).count()).toBe(0);
      await page.goBack();
      await page.getByText('There is no such group').waitFor();
    });

    test('a lost connection is reported, and the page recovers by itself', async () => {
      const page = await visit(url({ group: 'club', view: 'matches' }));
      await page.getByRole('link', { name: /^a York/ }).waitFor();
      await page.context().setOffline(true);
      await page.getByRole('link', { name: /^a York/ }).click();
      await textsOf(page.getByRole('alert')).toEqual([expect.stringContaining('matchloom does not answer')]);
      await page.context().setOffline(false);
      await listedIds(page).toEqual(['b', 'c']);
    });

    test('the theme follows the system until another is picked, which is remembered', async () => {
      const page = await visit(url(), { colorScheme: 'dark' });
      const red = () =>
        eventually(() => page.evaluate(() => +/\d+/.exec(getComputedStyle(document.body).backgroundColor)![0]));
      await red().toBeLessThan(50);
      await press(page, 'Use the light theme');
      await page.reload();
      await red().toBeGreaterThan(200);
    });
  });
});
