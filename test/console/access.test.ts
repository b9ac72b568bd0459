import { fileURLToPath } from 'node:url';
import type { BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { matchesIn } from '../cli/command-line.js';
import { describeOnEmbedded } from '../support/databases.js';
import { describeInChromium, download, drop, eventually, listedIds, textsOf } from './browser.js';
import { serveForSuite } from './serve.js';

const example = (path: string) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));

const MARKUP = '<img src=x onerror=alert(1)>';
const LONG = 'W'.repeat(200);
const ODD_IDS = [MARKUP, '..', '=1+1', 'a/b?c#d&e=%2F+', '__proto__', LONG];
const ODD_ROWS = ODD_IDS.map((id, row) => ({
  id,
  [MARKUP]: `<script>alert(${row % 2})</script>`,
  [LONG]: LONG + (row % 3),
}));

async function tabTo(page: Page, target: Locator) {
  await target.waitFor();
  for (let presses = 0; !(await target.evaluate((element) => element === document.activeElement)); presses++) {
    expect(presses, 'Tab never reaches it').toBeLessThan(150);
    await page.keyboard.press('Tab');
  }
  expect(await target.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
}

describeInChromium('the console', (visit) => {
  describeOnEmbedded('with keys', (databases) => {
    const keys = { north: '', empty: '', revoked: '' };
    const { url } = serveForSuite(databases, async (loom) => {
      for (const domain of ['north', 'empty', 'revoked'] as const)
        keys[domain] = (await loom.keys.create(domain)).secret;
      await loom.keys.revoke(keys.revoked);
      const [dating, odd] = ['dating', LONG].map((name) => loom.group(name, { domain: 'north' }));
      await dating.import({ left: example('dating/profiles.csv'), model: example('dating/model.json') });
      await odd.import({ left: ODD_ROWS });
      for (const group of [dating, odd]) await group.cycle();
    });

    async function enterKey(page: Page, key: string) {
      await eventually(() => page.getByLabel('Key').evaluate((input) => input === document.activeElement)).toBe(true);
      await page.keyboard.insertText(key);
      await page.keyboard.press('Enter');
    }

    async function signIn(place: Record<string, string>, options?: BrowserContextOptions) {
      const page = await visit(url(place), options);
      await enterKey(page, keys.north);
      await page.getByRole('button', { name: 'Sign out' }).waitFor();
      return page;
    }

    test('it asks for a key, and shows the domain of that key alone', async () => {
      const page = await visit(url({ domain: 'north' }));
      await enterKey(page, keys.revoked);
      await page.getByText('That key does not work').waitFor();
      await enterKey(page, keys.empty);
      await page.getByText('Nothing here yet').waitFor();

      await page.getByRole('button', { name: 'Sign out' }).click();
      await enterKey(page, keys.north);
      await page.getByRole('link', { name: /^dating/ }).click();
      await page.reload();
      await page.getByRole('heading', { name: 'dating' }).waitFor();
      expect(page.url() + (await page.evaluate(() => JSON.stringify(localStorage) + document.cookie))).not.toContain(
        keys.north,
      );
    });

    test('the page comes with a policy that allows nothing inline or from elsewhere', async () => {
      const policy = (await fetch(url())).headers.get('content-security-policy');
      expect(policy).toMatch(/^default-src 'none'; script-src 'self'; style-src 'self';.*require-trusted-types-for/);
    });

    test('markup in ids, values, columns, files and groups stays text, and formulas are guarded', async () => {
      const page = await signIn({ view: 'new' });
      const expectNoMarkup = async () => expect(await page.locator('main img, main script').count()).toBe(0);
      await drop(page, { [`${MARKUP}.json`]: JSON.stringify(ODD_ROWS) });
      await textsOf(page.locator('.file strong')).toEqual([`${MARKUP}.json`]);
      await textsOf(page.getByRole('list', { name: 'Compared' }).locator('strong')).toContain(MARKUP);
      await expectNoMarkup();
      await page.getByRole('button', { name: 'Find matches' }).click();
      await textsOf(page.getByRole('heading', { level: 1 })).toEqual([MARKUP]);

      const { text } = await download(page);
      expect(new Set(matchesIn(text).map(([id]) => id))).toEqual(new Set(ODD_IDS.map((id) => id.replace(/^=/, "'="))));

      await page.getByRole('link', { name: 'Matches' }).click();
      for (const id of ODD_IDS) {
        await page.getByRole('region', { name: 'People' }).getByText(id, { exact: true }).click();
        await textsOf(page.locator('.node-name')).toEqual([id]);
        await page.locator('.match').first().click();
        await textsOf(page.getByRole('cell')).toContainEqual(expect.stringMatching(/^<script>alert\(\d\)<\/script>$/));
        await expectNoMarkup();
      }
      await page.getByRole('link', { name: 'Tune' }).click();
      await textsOf(page.getByRole('region', { name: 'Preview' }).locator('strong')).not.toEqual([]);
      await textsOf(page.locator('.entries strong')).toContain(MARKUP);
      await expectNoMarkup();
    });

    test('the keyboard alone finds a node, asks why not, excludes a pair and tunes a weight', async () => {
      const page = await signIn({});
      const use = async (target: Locator, key = 'Enter') => {
        await tabTo(page, target);
        await page.keyboard.press(key);
      };
      await use(page.getByRole('link', { name: /^dating/ }));
      await use(page.getByRole('link', { name: 'Matches', exact: true }));
      await tabTo(page, page.getByLabel('Find someone'));
      await page.keyboard.type('mellow-finch');
      await textsOf(page.getByRole('region', { name: 'People' }).locator('strong')).toEqual(['mellow-finch']);
      await use(page.getByRole('link', { name: /^mellow-finch/ }));

      const best = (await page.locator('.match strong').first().textContent())!;
      await use(page.locator('.match').first(), 'Space');
      await use(page.getByRole('button', { name: 'Exclude this pair' }));
      await listedIds(page).not.toContain(best);
      await tabTo(page, page.getByRole('combobox'));
      await page.keyboard.type(best);
      await page.getByRole('option').waitFor();
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Enter');
      await page.getByText('The pair is excluded').waitFor();

      await use(page.getByRole('link', { name: 'Tune' }));
      await use(page.getByRole('slider').first(), 'End');
      await eventually(() => page.getByLabel('Exact weight').first().inputValue()).toBe('10');
      await use(page.getByRole('button', { name: 'Discard' }));
      await eventually(() => page.getByLabel('Exact weight').first().inputValue()).toBe('3');
    });

    test('on a small phone no page scrolls sideways, and every control has a name', async () => {
      const page = await signIn({}, { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true });
      const pagesOf = (group: string, node: string, other: string): [Record<string, string>, string][] => [
        [{ group }, '.histogram'],
        [{ group, view: 'matches' }, '.finder li'],
        [{ group, view: 'matches', node, other }, '.side-by-side'],
        [{ group, view: 'tune', node }, '.preview [aria-busy]'],
        [{ group, view: 'cycles' }, '.cycle'],
      ];
      const pages: ReturnType<typeof pagesOf> = [
        [{}, '.group-card'],
        [{ view: 'new' }, '.drop'],
        ...pagesOf('dating', 'mellow-finch', 'sunny-lynx'),
        ...pagesOf(LONG, LONG, MARKUP),
      ];
      for (const [place, sign] of pages) {
        await page.goto(url(place));
        await page.locator(sign).first().waitFor();
        expect(await page.evaluate(() => document.documentElement.scrollWidth), sign).toBe(320);
        expect(await page.locator('body').ariaSnapshot(), sign).not.toMatch(
          /- (button|link|textbox|searchbox|combobox|slider|spinbutton|checkbox|radio)(:|$| \[)/m,
        );
      }
    });
  });
});
