// The invented skill swap of examples/forms, as an organiser meets it.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Page } from 'playwright-core';
import type { Visit } from './browser.js';
import type { Served } from './serve.js';

export const inProject = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const [LEARNERS, COACHES] = ['learners', 'coaches'].map((name) =>
  readFileSync(inProject(`examples/forms/${name}.csv`), 'utf8'),
);
export const FORMS = { 'learners.csv': LEARNERS, 'coaches.csv': COACHES };

/** Wren has left, Ibis has moved from the library, and Tern has joined. */
export const LEARNERS_A_WEEK_LATER =
  LEARNERS.replace(/.*Wren Ashby.*\n/, '').replace(/(Ibis Calloway.*),Library,/, '$1,Online,') +
  '3/14/2031 9:00:00,tern.yarrow@example.org,Tern Yarrow,Woman,Guitar,Sundays,Online,To play three chords.,Yes,I agree\n';

export const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();

export function signedIn(visit: Visit, { link }: Served): Visit {
  return async (address, options) => {
    const page = await visit(link(), options);
    await page.getByRole('button', { name: 'Sign out' }).waitFor();
    await page.goto(address);
    return page;
  };
}
