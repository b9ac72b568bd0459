// What speaks for two questions being one. No words here quote an answer, since they are stored with a group.
import { type Answers, cosine, type Kind, sharedOptions } from './answers.js';
import { AGREEING } from './wording.js';

/** The least overlap at which the answers alone pair two questions. Half of it makes a pairing likely. */
const ENOUGH = { options: 0.5, words: 0.3, range: 0.5 };
/** Headers that share this much lend weight to answers that would not do alone. */
export const RELATED = 0.3;
const HALF_AGREEING = 0.5;
/** Longer answers are prose, and not worth splitting. */
const LONGEST_OPTIONS = 1000;

export interface Evidence {
  /** From 0 to 1: how alike the answers are. */
  overlap: number;
  /** Whether the answers are alike as options, or only word by word. */
  by: 'options' | 'words' | 'wording';
  told: string;
  /** Why it is not enough. */
  doubt?: string;
}

type Weigh = (a: Answers, b: Answers, wording: number) => Evidence | undefined;

const asWrittenAnswers: Weigh = (a, b, wording) => {
  const options = Math.max(a.length, b.length) > LONGEST_OPTIONS ? undefined : byOptions(a, b, wording);
  const isFree = a.kind === 'text' || b.kind === 'text';
  return isFree && (!options || options.doubt) ? (byWords(a, b, wording) ?? options) : options;
};

const WEIGH: Record<Kind, Weigh> = {
  options: asWrittenAnswers,
  text: asWrittenAnswers,
  scale: byScale,
  number: (a, b, wording) =>
    (a.areTellingBands && b.areTellingBands ? byOptions(a, b, wording) : undefined) ?? byRange(a, b, wording),
  date: (_, __, wording) => byWording('both are dates', wording),
  vector: (_, __, wording) => byWording('both are arrays of numbers', wording),
};

/** Kinds that one question may turn out as, on two forms. */
const FAMILIES: Kind[][] = [['options', 'text'], ['scale', 'number'], ['date'], ['vector']];

/** Undefined where nothing makes the pairing likely. `wording` is the headers' agreement. */
export function evidenceFor(a: Answers, b: Answers, wording: number): Evidence | undefined {
  if (!FAMILIES.some((kinds) => kinds.includes(a.kind) && kinds.includes(b.kind))) return undefined;
  return WEIGH[b.kind === 'scale' ? 'scale' : a.kind](a, b, wording);
}

function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

function byOptions(a: Answers, b: Answers, wording: number): Evidence | undefined {
  const { shared, shares } = sharedOptions(a.options, b.options);
  const overlap = Math.sqrt(shares[0] * shares[1]);
  const isWorded = wording >= HALF_AGREEING;
  if (shared < (isWorded ? 1 : 2) || (overlap < ENOUGH.options / 2 && !isWorded)) return undefined;
  const isEnough = (shared > 1 && overlap >= ENOUGH.options / (isWorded ? 2 : 1)) || wording >= AGREEING;
  return {
    overlap,
    by: 'options',
    told: `${shared} ${shared === 1 ? 'answer' : 'answers'} in common, ${percent(shares[0])} of those on the left and ${percent(shares[1])} on the right`,
    doubt: isEnough ? undefined : 'too few answers are shared',
  };
}

function byWords(a: Answers, b: Answers, wording: number): Evidence | undefined {
  const overlap = cosine(a.words, b.words);
  if (overlap === 0 || (overlap < ENOUGH.words / 2 && wording < AGREEING)) return undefined;
  const isEnough = overlap >= ENOUGH.words / (wording >= HALF_AGREEING ? 2 : 1) || wording >= AGREEING;
  return {
    overlap,
    by: 'words',
    told: `their words are ${percent(overlap)} alike`,
    doubt: isEnough ? undefined : 'too few words are shared',
  };
}

function byWording(told: string, wording: number, enough = AGREEING): Evidence | undefined {
  if (wording < RELATED) return undefined;
  return {
    overlap: 0,
    by: 'wording',
    told: `${told}, and their wording is ${percent(wording)} alike`,
    doubt: wording >= enough ? undefined : 'such answers fit any question, and the wording differs',
  };
}

function byScale(a: Answers, b: Answers, wording: number): Evidence | undefined {
  if (wording < RELATED) return undefined;
  if (sharedOptions(a.options, b.options).shared > 0) return byWording('both are answered on one scale', wording);
  return a.kind === b.kind ? undefined : byWording('both are numbers', wording);
}

function byRange(a: Answers, b: Answers, wording: number): Evidence | undefined {
  if (wording < RELATED) return undefined;
  const [[lowA, highA], [lowB, highB]] = [a.range, b.range];
  const overlap = (Math.min(highA, highB) - Math.max(lowA, lowB)) / (Math.max(highA, highB) - Math.min(lowA, lowB));
  // A dog's age is not its walker's, though only one word tells the questions apart.
  if (overlap < 0) return byWording('both are numbers, in different ranges', wording, 1);
  return overlap >= ENOUGH.range
    ? byWording('both are numbers in one range', wording, 0.6)
    : byWording('both are numbers', wording);
}
