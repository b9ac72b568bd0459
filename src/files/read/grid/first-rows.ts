import { isFilled, NAMES_ID } from './find-header.js';

type Texts = readonly string[];

const NUMBER = /^[-+$€£¥]?\d[\d.,' ]*%?$/;
const YEAR = /^(?:19|20)\d\d$/;
const UNIT =
  /^(?:[%‰#$€£¥₹]|°[CF]?|[kcm]?m(?:[²³]|\/[hs])?|[km]?g|m?l|lbs?|oz|in|ft|mi|m?s|sec|min|h|hrs?|pts|k?Wh?|USD|EUR|GBP|JPY|CHF|(?:hour|day|week|month|year|yr|point)s?|Jahre|ans|años|anos|anni|jaar|лет|歳|岁|세)$/u;
const BRACKETED = /^[([]\D{1,20}[)\]]$/;

/** Whether a row that should be the header is more like the rows below it than unlike them. */
export function looksLikeValues(names: Texts, body: readonly Texts[]): boolean {
  if (names.some((name) => NAMES_ID.test(name)) || isNumbering(names)) return false;
  const rows = body.filter((row) => row.some((text, i) => text !== names[i]));
  const votes = names.map((name, i) => (name === '' ? 0 : vote(name, rows.map((row) => row[i]).filter(isFilled))));
  // A single label that recurs in a wide table is chance.
  return votes.reduce((sum, one) => sum + one, 0) >= Math.min(2, names.length / 4);
}

/** Above 0 if the name is like its column's values; below 0 if it is unlike them. */
function vote(name: string, values: Texts): number {
  if (values.length === 0) return 0;
  const shapes = values.map(shapeOf);
  const shape = shapeOf(name);
  if (shape === undefined) {
    // A tick box has its option both as its name and as its only value.
    if (values.includes(name)) return values.every((value) => value === name) ? 0 : 1;
    if (isListAmong(name, values)) return 2;
    return shapes.every((other) => other !== undefined) ? -2 : 0;
  }
  if (YEAR.test(name) && !values.every((value) => YEAR.test(value))) return -2;
  return shapes.includes(shape) ? 2 : shapes.every((other) => other === undefined) ? -1 : 0;
}

/** Ticked boxes seldom recur as a whole, but each of them does. */
function isListAmong(name: string, values: Texts): boolean {
  const itemsOf = (text: string): string[] => text.split(/ *[,;|] */).filter(isFilled);
  const [items, others] = [itemsOf(name), new Set(values.flatMap(itemsOf))];
  return items.length > 1 && items.every((item) => others.has(item));
}

/** What numbers, dates, codes and addresses of one kind share. Words have no shape. */
function shapeOf(text: string): string | undefined {
  if (NUMBER.test(text)) return '0';
  if (/^[^\s@]+@[^\s@]+$/.test(text) && text.includes('.')) return '@';
  return /\d/.test(text) && text.length < 100 ? text.replace(/\d+/g, '0') : undefined;
}

/** Columns may be numbered, as a data frame's are: `0,1,2`, or `item,1,2,3`. */
function isNumbering(names: Texts): boolean {
  const countsUp = (run: Texts): boolean => run.every((name, i) => name === String(Number(run[0]) + i));
  const isFromStart = (run: Texts, least: number): boolean =>
    run.length >= least && /^[01]$/.test(run[0]) && countsUp(run);
  return (names[0] === '0' && countsUp(names)) || isFromStart(names.slice(1), names[0] === '' ? 1 : 3);
}

/** Whether the first row under the header gives units: it has no number, and has a unit where the others have numbers. */
export function isUnitsRow([first, ...body]: readonly Texts[]): boolean {
  if (body.length < 2 || first.some((text) => /\d/.test(text))) return false;
  const isNumeric = (i: number): boolean => body.filter((row) => NUMBER.test(row[i])).length * 2 > body.length;
  const filled = [...first.keys()].filter((i) => !/^(?:[-–]?|[([]?units?[)\]]?:?)$/i.test(first[i]));
  const overNumbers = filled.filter(isNumeric);
  const units = overNumbers.filter((i) => UNIT.test(first[i]) || BRACKETED.test(first[i]));
  if (overNumbers.length < filled.length) return units.length >= 2 && units.length === overNumbers.length;
  // With no name or label in it, any two different words will do.
  return units.length > 0 || (first[0] === '' && new Set(overNumbers.map((i) => first[i])).size >= 2);
}
