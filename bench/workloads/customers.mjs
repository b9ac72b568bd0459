// Invented customers, as a shop's staff type them: with slips, blanks, moves, and several ways to write a phone number.
import { Dice } from './dice.mjs';

const SOUNDS =
  'ba bel cor da den el fa fin gar ha hol is jo ka kin la lin ma mor na nor o pe ra ros sa son ta ton u va wen ya zi'.split(
    ' ',
  );
const ROADS = ['Street', 'Road', 'Avenue', 'Lane'];
const HOSTS = ['example.com', 'example.org', 'mail.example', 'post.example'];
const [GIVEN, FAMILY, STREET, TOWN, HOME, PERSON] = [1, 2, 3, 4, 5, 6];

function word(kind, rank) {
  const dice = new Dice(kind, rank);
  const sounds = Array.from({ length: dice.between(2, kind === GIVEN ? 3 : 4) }, () => dice.pick(SOUNDS)).join('');
  return sounds[0].toUpperCase() + sounds.slice(1);
}

function homeOf(dice) {
  const town = dice.rank(300);
  return {
    street: `${dice.between(1, 200)} ${word(STREET, dice.rank(3000))} ${dice.pick(ROADS)}`,
    city: word(TOWN, town),
    postcode: String(10_000 + 290 * town + dice.between(0, 9)),
  };
}

const phoneOf = (dice) => `${dice.between(201, 989)}${dice.between(200, 999)}${dice.between(1000, 9999)}`;

/** One person in ten shares a home and a family name with the one before. */
function personOf(number) {
  const dice = new Dice(PERSON, number);
  const household = new Dice(HOME, dice.chance(0.1) ? number - 1 : number);
  const [first, last] = [word(GIVEN, dice.rank(800)), word(FAMILY, household.rank(20_000))];
  const user = dice.pick([`${first}.${last}`, `${first[0]}${last}`, `${first}${last}`]) + dice.between(1, 99);
  return {
    first,
    last,
    email: `${user}@${dice.pick(HOSTS)}`.toLowerCase(),
    phone: phoneOf(dice),
    born: new Date(dice.between(-9000, 13_000) * 864e5).toISOString().slice(0, 10),
    ...homeOf(household),
  };
}

function mistyped(dice, text) {
  const at = dice.between(1, text.length - 2);
  const [before, after] = [text.slice(0, at), text.slice(at + 1)];
  return dice.pick([
    before + after,
    before + dice.pick('aeinrst') + after,
    before + after[0] + text[at] + after.slice(1),
  ]);
}

/** One row of a person, all but its id. */
export function customerRow(dice, number) {
  const person = { ...personOf(number), ...(dice.chance(0.1) && homeOf(dice)) };
  const typed = (text, slips) => (dice.chance(slips) ? mistyped(dice, text) : text);
  const optional = (text, blanks) => (dice.chance(blanks) ? '' : text);
  const [, area, exchange, line] = /(...)(...)(....)/.exec(dice.chance(0.05) ? phoneOf(dice) : person.phone);
  const email = dice.chance(0.1) ? `${person.last.toLowerCase()}${dice.between(100, 999)}@work.example` : person.email;
  const names = [dice.chance(0.05) ? person.first[0] : typed(person.first, 0.1), typed(person.last, 0.1)];
  if (dice.chance(0.02)) names.reverse();
  return {
    first_name: names[0],
    last_name: names[1],
    email: optional(typed(email, 0.03), 0.2),
    phone: optional(
      dice.pick([`(${area}) ${exchange}-${line}`, `+1 ${area} ${exchange} ${line}`, area + exchange + line]),
      0.2,
    ),
    born: optional(person.born, 0.2),
    street: optional(typed(person.street, 0.1), 0.1),
    city: person.city,
    postcode: optional(person.postcode, 0.1),
    balance: (dice.between(0, 500_000) / 100).toFixed(2),
  };
}
