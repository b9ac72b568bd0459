import { Dice } from './dice.mjs';

const within = (least, most, value) => Math.max(least, Math.min(most, Math.round(value)));

/** Six categories, two numbers and two lists. Occupation sways education and interests, and the city sways languages. */
export function profiles(dice, row) {
  const city = dice.rank(200);
  const occupation = dice.rank(60);
  const optional = (value) => (dice.chance(0.95) ? value : '');
  return {
    id: `p${row}`,
    city: `city${city}`,
    occupation: optional(`job${occupation}`),
    education: `level${(occupation + dice.rank(6)) % 6}`,
    religion: optional(`faith${dice.rank(8)}`),
    diet: optional(`diet${dice.rank(5)}`),
    smoker: `smoke${dice.rank(3)}`,
    age: within(18, 80, dice.normal(36, 11)),
    height: optional(within(140, 210, dice.normal(171, 10))),
    interests: dice.items('hobby', { vocabulary: 120, count: dice.between(3, 8), home: 2 * occupation }),
    languages: dice.items('lang', { vocabulary: 30, count: dice.between(1, 3), home: city % 30 }),
  };
}

/** A candidate or a job, in one of 200 cities spread over an area the size of Europe. */
function position(dice, id, skillCount) {
  const trade = dice.rank(40);
  const years = within(0, 40, dice.normal(7, 5));
  const city = new Dice(dice.rank(200));
  return {
    id,
    trade: `trade${trade}`,
    skills: dice.items('skill', { vocabulary: 2000, count: skillCount, home: 50 * trade }),
    years,
    salary: within(18_000, 250_000, dice.normal(40_000 + 3000 * years, 12_000)),
    language: `lang${dice.rank(12)}`,
    lat: dice.normal(36 + 22 * city.fraction(), 0.1).toFixed(4),
    lon: dice.normal(-9 + 36 * city.fraction(), 0.1).toFixed(4),
  };
}

export const candidates = (dice, row) => position(dice, `c${row}`, dice.between(5, 15));
export const jobs = (dice, row) => position(dice, `j${row}`, dice.between(3, 7));

/** Only twelve different rows, so ties decide every list. */
export const clones = (dice, row) => ({ id: `u${row}`, plan: `plan${dice.rank(3)}`, region: `region${dice.rank(4)}` });
