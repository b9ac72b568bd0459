import axe from 'axe-core';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, type BrowserContextOptions, chromium, type Locator, type Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { testLacking } from '../support/lacking.js';

const PATIENCE_MS = 60_000;

/** Each new profile would load the address bar's own pages, at more cost than the console's. */
const UNSEEN = 'WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess';
/** The last --disable-features wins, so ours repeats what these tests need of Playwright's. */
const OF_PLAYWRIGHT =
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,OptimizationHints,PaintHolding,Translate';
const FLAGS = ['--disable-gpu', '--disable-quic', `--disable-features=${UNSEEN},${OF_PLAYWRIGHT}`];

const executablePath =
  process.env.MATCHLOOM_TEST_CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Opens a page in a new profile. Its test fails on a script error, a policy violation or a request to elsewhere. */
export type Visit = (url: string, options?: BrowserContextOptions) => Promise<Page>;

export function describeInChromium(name: string, suite: (visit: Visit) => void): void {
  if (!executablePath) return testLacking(name, 'Chromium');
  describe(name, () => {
    let browser: Browser;
    beforeAll(async () => void (browser = await chromium.launch({ executablePath, args: FLAGS })));
    afterAll(() => browser?.close());
    suite((url, options) => watchedPage(browser, url, options));
  });
}

async function watchedPage(browser: Browser, url: string, options?: BrowserContextOptions): Promise<Page> {
  const context = await browser.newContext({ reducedMotion: 'reduce', ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => void (faults.push(`A dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(url).origin) faults.push(`A request to ${request.url()}`);
  });
  // Chromium logs each violation as an error, and also each refusal by the server, which some tests ask for.
  page.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text());
  });
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const eventually = <Value>(read: () => Promise<Value>) =>
  expect.poll(read, { timeout: PATIENCE_MS, interval: 20 });

export const textsOf = (locator: Locator) => eventually(() => locator.allTextContents());

export const listedIds = (page: Page) =>
  textsOf(page.getByRole('region', { name: 'Best matches' }).locator('.match strong'));

/** Drags files onto the page, as from a file manager. */
export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.locator('main h1').dispatchEvent('drop', { dataTransfer });
}

/** Goes through the dialog of a download button. */
export async function download(
  page: Page,
  { button = /^Download lists/, format = 'csv', columns = [] as string[] } = {},
): Promise<{ name: string; bytes: Buffer; text: string }> {
  await page.getByRole('button', { name: button }).click();
  await page.getByLabel('Format').selectOption(format);
  for (const column of columns) await page.getByRole('dialog').getByLabel(column).check();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save the file' }).click(),
  ]);
  const bytes = Buffer.concat(await (await file.createReadStream()).toArray());
  return { name: file.suggestedFilename(), bytes, text: bytes.toString() };
}

/** What axe-core finds serious or critical on the page as it stands: a line for each element. */
export async function seriousFindings(page: Page): Promise<string[]> {
  await page.evaluate(axe.source);
  // Preloading fetches the style sheets again, for rules that are off by default.
  const { violations } = await page.evaluate<axe.AxeResults>(
    'axe.run({ preload: false, resultTypes: ["violations"] })',
  );
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}
