// Why a pair breaks a rule, in sentences with both people's names and answers.
import type { Rule, RuleCell, RuleFacts, RuleKind, Side } from '../api/shapes.js';
import { columnsOf, quoted } from './model-words.js';
import { whole } from './numbers.js';
import { ruleSentence, type SideNames } from './rule-words.js';

interface Party {
  name: string;
  side: Side;
  /** By the rule's inputs: `value`, `against`, `wanted`, `min`, `max` and `km`. */
  cells: Record<string, RuleCell | undefined>;
}

/** `wisher` does not accept `other`. `both` are the same two, in an order that does not depend on whose wish it is. */
interface Parties {
  wisher: Party;
  other: Party;
  both: [Party, Party];
}

interface Answer extends RuleCell {
  /** Such as "Ada’s age". */
  subject: string;
  text: string;
}

const LONGEST_TEXT = 120;
const EARTH_RADIUS_KM = 6371.0088;
const WISHES = ['wanted', 'min', 'max', 'km'] as const;
const either = new Intl.ListFormat('en', { type: 'disjunction' });

function answerOf({ name, cells }: Party, input: string, columns: Rule['column']): Answer {
  const cell = cells[input] ?? { texts: [], state: 'blank' };
  const [label, text] = [columnsOf(columns).join(' and '), cell.texts.join(', ')];
  const isNoun = /^[\p{L}\d_]+(?: [\p{L}\d_]+){0,2}$/u.test(label);
  return {
    ...cell,
    subject: `${name}’s ${isNoun ? label : `answer to ${quoted(label)}`}`,
    text: text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text,
  };
}

const stated = ({ subject, text }: Answer): string => `${subject}, ${text},`;

function faultOf(answer: Answer): string | undefined {
  if (answer.state === 'read') return undefined;
  return answer.state === 'blank' ? `${answer.subject} is blank` : `${stated(answer)} cannot be read`;
}

function wishOf({ cells }: Party, input: string): string | undefined {
  return cells[input]?.state === 'read' ? answerOf({ name: '', side: 'left', cells }, input, '').text : undefined;
}

function range(min: string | number | undefined, max: string | number | undefined): string {
  if (min !== undefined && max !== undefined) return min === max ? String(min) : `${min} to ${max}`;
  return max === undefined ? `at least ${min}` : `at most ${max}`;
}

function comparedAnswers(rule: Rule, { wisher, other, both }: Parties): [Answer, Answer] {
  const [column, against] = [rule.column, rule.against ?? rule.column];
  if (wisher.side === other.side && against !== column)
    return [answerOf(wisher, 'value', column), answerOf(other, 'against', against)];
  return [answerOf(both[0], 'value', column), answerOf(both[1], 'value', against)];
}

function compared(relation: string): (rule: Rule, parties: Parties) => string {
  return (rule, parties) => {
    const [one, other] = comparedAnswers(rule, parties);
    const second = (rule.against ?? rule.column) === rule.column ? `${parties.both[1].name}’s` : other.subject;
    return faultOf(one) ?? faultOf(other) ?? `${stated(one)} ${relation} ${second}, ${other.text}`;
  };
}

function unwanted(relation: (name: string) => string, wish: (wisher: Party) => string | undefined) {
  return ({ column }: Rule, { wisher, other }: Parties): string => {
    const answer = answerOf(other, 'value', column);
    const fault = faultOf(answer);
    if (fault) return `${fault}, and ${wisher.name} asks for ${wish(wisher)}`;
    return `${stated(answer)} ${relation(wisher.name)}, ${wish(wisher)}`;
  };
}

/** NaN where a place is not written as two plain numbers. */
function kilometresApart(places: Answer[]): number {
  const [[lat, lon], [otherLat, otherLon]] = places.map(({ texts }) =>
    texts.map((text) => (Number(text.replace(',', '.')) * Math.PI) / 180),
  );
  const haversine =
    Math.sin((lat - otherLat) / 2) ** 2 + Math.cos(lat) * Math.cos(otherLat) * Math.sin((lon - otherLon) / 2) ** 2;
  return 2 * EARTH_RADIUS_KM * Math.asin(Math.sqrt(Math.min(1, haversine)));
}

const CLAUSES: Record<Exclude<RuleKind, 'any' | 'none'>, (rule: Rule, parties: Parties) => string> = {
  same: compared('is not the same as'),
  different: compared('is the same as'),
  shares: compared('has nothing in common with'),
  among: unwanted(
    (name) => `is not among those that ${name} wants`,
    (wisher) => wishOf(wisher, 'wanted'),
  ),
  covers: unwanted(
    (name) => `lacks some of what ${name} needs`,
    (wisher) => wishOf(wisher, 'wanted'),
  ),
  between: unwanted(
    (name) => `is outside ${name}’s range`,
    (wisher) => range(wishOf(wisher, 'min'), wishOf(wisher, 'max')),
  ),
  is({ column, values, min, max, side }, { other, both }) {
    const answer = answerOf(both.find((party) => party.side === side) ?? other, 'value', column);
    const wanted = values ? either.format(values.map(String)) : range(min, max);
    return `${answer.subject} is ${answer.state === 'blank' ? 'blank' : answer.text}, and must be ${wanted}`;
  },
  near({ column, km = 0 }, { wisher, both }) {
    const places = both.map((party) => answerOf(party, 'value', column));
    // Rounded up, so that it never reads as within the limit.
    const apart = Math.ceil(10 * kilometresApart(places)) / 10;
    const distance = Number.isNaN(apart) ? 'too far' : `${whole(apart)} km`;
    const limit =
      typeof km === 'number' ? `the limit is ${whole(km)} km` : `${wisher.name}’s limit is ${wishOf(wisher, 'km')}`;
    return (
      places.map(faultOf).find(Boolean) ?? `${both[0].name} and ${both[1].name} are ${distance} apart, and ${limit}`
    );
  },
};

function wishesOf(rule: Rule, party: Party): Answer[] {
  return WISHES.flatMap((input) => (party.cells[input] ? [answerOf(party, input, String(rule[input]))] : []));
}

function clauseOf(rule: Rule, parties: Parties): string {
  const unreadable = wishesOf(rule, parties.wisher).find(({ state }) => state === 'unreadable');
  if (unreadable) return `${faultOf(unreadable)}, so ${parties.wisher.name} accepts nobody`;
  return CLAUSES[rule.rule as keyof typeof CLAUSES](rule, parties);
}

function answersRead(rule: Rule, parties: Parties): Answer[] {
  const { wisher, other, both } = parties;
  if (['same', 'different', 'shares'].includes(rule.rule)) return comparedAnswers(rule, parties);
  const whose = rule.rule === 'near' ? both : [both.find((party) => party.side === rule.side) ?? other];
  return [...whose.map((party) => answerOf(party, 'value', rule.column)), ...wishesOf(rule, wisher)];
}

/** The cells of the n-th inner rule are named `n.value` and so on. */
function innerParties({ wisher, other, both }: Parties, index: number): Parties {
  const inner = (party: Party): Party => {
    const own = Object.entries(party.cells).filter(([input]) => input.startsWith(`${index}.`));
    return { ...party, cells: Object.fromEntries(own.map(([input, cell]) => [input.split('.')[1], cell])) };
  };
  return { wisher: inner(wisher), other: inner(other), both: [inner(both[0]), inner(both[1])] };
}

function sentenceOf(rule: Rule, parties: Parties, sides: SideNames): string {
  if (!rule.rules) return `${clauseOf(rule, parties)}.`;
  const parts = rule.rules.map((part, index): [Rule, Parties] => [part, innerParties(parties, index)]);
  if (rule.rule === 'any') return `No condition is met: ${parts.map((part) => clauseOf(...part)).join('; ')}.`;
  const answers = parts.flatMap((part) => answersRead(...part)).filter(({ state }) => state !== 'blank');
  return `${ruleSentence(rule, sides)} ${[...new Set(answers.map(({ subject, text }) => `${subject} is ${text}`))].join('; ')}.`;
}

export function brokenRuleSentences(
  facts: RuleFacts,
  people: Record<'owner' | 'partner', Omit<Party, 'cells'>>,
  sides: SideNames,
): string[] {
  const [owner, partner] = (['owner', 'partner'] as const).map((end): Party => ({ ...people[end], cells: facts[end] }));
  const both: Parties['both'] = owner.side === 'left' ? [owner, partner] : [partner, owner];
  const wishers = { owner: [owner], partner: [partner], both: [owner, partner] }[facts.by];
  const sentences = wishers.map((wisher) =>
    sentenceOf(facts.rule, { wisher, other: wisher === owner ? partner : owner, both }, sides),
  );
  return [...new Set(sentences)];
}
