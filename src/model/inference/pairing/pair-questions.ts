// Two forms ask one thing in different words: "What would you like to learn?" and "What can you help with?".
// Their answers show it. A false pairing spoils every score and a missed one only says less, so doubt means no.
import type { JudgedColumn } from '../judge-column.js';
import { Answers, sharedOptions } from './answers.js';
import { type Evidence, evidenceFor, RELATED } from './evidence.js';
import { AGREEING, agreement, areInUnknownLanguage, type Wording, wordingsOf } from './wording.js';

/** Two pairings are a close call unless one leads by this much: in its answers, or failing that in its wording. */
const LEAD = 0.15;
const MUCH_LONGER = 3;
const SAME_OPTIONS = 0.8;

interface Question {
  column: JudgedColumn;
  answers: Answers;
  wording: Wording;
}

export interface Pairing extends Evidence {
  left: JudgedColumn;
  right: JudgedColumn;
  wording: number;
  /** The product of the two sides' mean lengths of an answer. */
  length: number;
}

/** Pairs each column at most once. Those that were likely, and were passed over, have a `doubt`. */
export function pairQuestions(left: JudgedColumn[], right: JudgedColumn[]): Pairing[] {
  const likely = likelyPairings(questionsOf(left), questionsOf(right)).sort(
    (a, b) => b.overlap + b.wording - a.overlap - a.wording,
  );
  const made = clearWinners(likely.filter(({ doubt }) => !doubt));

  const passedOver: Pairing[] = [];
  const told = new Set(made.flatMap((pairing) => [pairing.left, pairing.right]));
  const taken = new Set(told);
  for (const pairing of likely) {
    if (taken.has(pairing.left) || taken.has(pairing.right) || (told.has(pairing.left) && told.has(pairing.right)))
      continue;
    told.add(pairing.left).add(pairing.right);
    passedOver.push({ ...pairing, doubt: pairing.doubt ?? 'another question fits as well' });
  }
  return [...made, ...passedOver];
}

function questionsOf(columns: JudgedColumn[]): Question[] {
  const wordings = wordingsOf(columns.map(({ shared }) => shared[0].name));
  return columns.map((column, at) => ({ column, answers: new Answers(column), wording: wordings[at] }));
}

function likelyPairings(left: Question[], right: Question[]): Pairing[] {
  const [leftTwins, rightTwins] = [left, right].map(withTwins);
  const isForeign = areInUnknownLanguage([...left, ...right].map(({ column }) => column.shared[0].name));
  return left.flatMap((a) =>
    right.flatMap((b): Pairing[] => {
      const wording = agreement(a.wording, b.wording);
      const evidence = evidenceFor(a.answers, b.answers, wording);
      if (!evidence) return [];
      if (a.wording.isContrary !== b.wording.isContrary) {
        evidence.doubt = 'one asks for a limit, or for what is not wanted';
      } else if (wording < RELATED && leftTwins.has(a) && rightTwins.has(b)) {
        evidence.doubt ??= 'other questions have these answers too, and the wording differs';
      } else if (wording < AGREEING && isForeign && a.answers.isShortChoice && b.answers.isShortChoice) {
        evidence.doubt ??= 'the answers may be a rating, in a language that matchloom does not know';
      }
      return [{ ...evidence, left: a.column, right: b.column, wording, length: a.answers.length * b.answers.length }];
    }),
  );
}

/** The questions whose options another question of the same form offers too, as the rows of a grid do. */
function withTwins(questions: Question[]): Set<Question> {
  const ticked = questions.filter(({ answers }) => answers.kind === 'options');
  const areTwins = (a: Question, b: Question): boolean =>
    a !== b && Math.min(...sharedOptions(a.answers.options, b.answers.options).shares) >= SAME_OPTIONS;
  return new Set(ticked.filter((a) => ticked.some((b) => areTwins(a, b))));
}

/** Takes the pairings that lead all their rivals, and again among those that are left. */
function clearWinners(open: Pairing[]): Pairing[] {
  const byColumn = new Map<JudgedColumn, Pairing[]>(
    open.flatMap(({ left, right }) => [
      [left, []],
      [right, []],
    ]),
  );
  for (const pairing of open) for (const column of [pairing.left, pairing.right]) byColumn.get(column)?.push(pairing);
  const winners = open.filter((pairing) =>
    [pairing.left, pairing.right].every((column) =>
      byColumn.get(column)?.every((rival) => rival === pairing || leads(pairing, rival)),
    ),
  );
  if (winners.length === 0) return [];
  const taken = new Set(winners.flatMap(({ left, right }) => [left, right]));
  return [...winners, ...clearWinners(open.filter(({ left, right }) => !taken.has(left) && !taken.has(right)))];
}

function leads(pairing: Pairing, rival: Pairing): boolean {
  // Prose about a subject shares the words of its options, and says less than they do.
  if (pairing.by !== rival.by) return pairing.by === 'options';
  // An abstract says all that its title does.
  const longer = pairing.length / rival.length;
  if (pairing.by === 'words' && Math.max(longer, 1 / longer) >= MUCH_LONGER) return longer > 1;
  const [inAnswers, inWording] = [pairing.overlap - rival.overlap, pairing.wording - rival.wording];
  return (inAnswers >= LEAD && inWording > -LEAD) || (inWording >= LEAD && inAnswers > -2 * LEAD);
}
