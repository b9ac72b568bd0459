// Learning fits the weights of a model's fields to pairs that are known to be good. Each pair asks two *questions*: where
// does each of its rows stand in the other's list? New weights are kept only if they answer unseen questions better.
import type { Side } from '../core/node-table.js';
import { fieldSimilarities } from '../scoring/explain.js';
import { type PricedOptions, PricedSearch } from '../search/priced-search.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { type Contest, fitWeights, lossOf, scaleWeights } from './fit-weights.js';

const FOLDS = 5;
const RIVALS = 30;
export const LIST_LENGTH = 10;
/** A field with less of the whole weight is dropped. */
const LEAST_SHARE = 0.005;
/** The loss on held-out pairs must fall by this many standard errors. */
const LEAST_GAIN = 2;
/** Among a hundred pairs, recall moves this much by luck. */
const NOISE_OF_RECALL = 0.01;

interface Question {
  side: Side;
  owner: number;
  partner: number;
  fold: number;
}

export interface Learning {
  /** Undefined if the given weights stand. Otherwise they sum to about 10, and 0 drops a field. */
  weights: number[] | undefined;
  /** For each question, the partner's rank, or Infinity past `LIST_LENGTH`. `after` is under weights fitted without it. */
  before: number[];
  after: number[];
}

/** The pairs are of rows that may be listed, in an order that is as good as random. A given weight may be 0. */
export async function learnWeights(
  snapshot: Snapshot,
  pairs: readonly (readonly [number, number])[],
  given: number[],
  options: PricedOptions,
): Promise<Learning> {
  const questions = pairs.flatMap(([left, right], at): Question[] => [
    { side: 'left', owner: left, partner: right, fold: at % FOLDS },
    { side: snapshot.partnerSide('left'), owner: right, partner: left, fold: at % FOLDS },
  ]);
  const search = new PricedSearch(snapshot, options);
  try {
    const listsUnder = (weights: number[], asked: Question[]): Promise<number[][]> =>
      rivalLists(search, weights, asked, questions);
    const first = await listsUnder(given, questions);
    // Even weights bring the rivals that a field of little weight would let in, if it were given more.
    const even = await listsUnder(
      given.map(() => 1),
      questions,
    );
    const contests = questions.map((question, at) => contestOf(snapshot, question, [...first[at], ...even[at]]));

    const before = questions.map((question, at) => rankIn(first[at], question));
    const after = [...before];
    // By pair, since its two questions are not independent.
    const gains = new Float64Array(pairs.length);
    for (let fold = 0; fold < FOLDS; fold++) {
      const seen = contests.filter((_, at) => questions[at].fold !== fold);
      const scaled = scaleWeights(seen, given);
      const weights = fitWeights(seen, scaled);
      const heldOut = [...questions.keys()].filter((at) => questions[at].fold === fold);
      const lists = await listsUnder(
        tidy(weights),
        heldOut.map((at) => questions[at]),
      );
      heldOut.forEach((at, list) => {
        after[at] = rankIn(lists[list], questions[at]);
        gains[at >> 1] += lossOf(contests[at], scaled) - lossOf(contests[at], weights);
      });
    }
    const isBetter = isClearGain(gains) && recallAt(1, after) >= recallAt(1, before) - NOISE_OF_RECALL;
    return { weights: isBetter ? tidy(fitWeights(contests, scaleWeights(contests, given))) : undefined, before, after };
  } finally {
    await search.close();
  }
}

/** Each question's list, without the owner's other known partners, which are no rivals. */
async function rivalLists(
  search: PricedSearch,
  weights: number[],
  asked: Question[],
  all: Question[],
): Promise<number[][]> {
  const lists = new Map<string, number[]>();
  const keyOf = ({ side, owner }: Pick<Question, 'side' | 'owner'>): string => `${side} ${owner}`;
  for (const side of weights.some((weight) => weight > 0) ? search.snapshot.sides : []) {
    const view = search.snapshot.view(side);
    const fields = view.fields
      .map((viewed, at) => ({ ...viewed, field: { ...viewed.field, weight: weights[at] } }))
      .filter(({ field }) => field.weight > 0);
    const owners = Int32Array.from(
      new Set(asked.filter((question) => question.side === side).map(({ owner }) => owner)),
    );
    for await (const chunk of search.lists({ view: { ...view, fields }, owners: owners.sort(), depth: RIVALS }))
      chunk.owners.forEach((owner, at) =>
        lists.set(keyOf({ side, owner }), [...chunk.partners.subarray(chunk.offsets[at], chunk.offsets[at + 1])]),
      );
  }
  const known = new Set(all.map((question) => `${keyOf(question)} ${question.partner}`));
  return asked.map((question) =>
    (lists.get(keyOf(question)) ?? []).filter(
      (row) => row === question.partner || !known.has(`${keyOf(question)} ${row}`),
    ),
  );
}

function contestOf(snapshot: Snapshot, { side, owner, partner }: Question, rivals: number[]): Contest {
  const entries = Int32Array.from(new Set([partner, ...rivals]));
  const byField = fieldSimilarities(snapshot, side, owner, entries);
  const width = byField.length;
  return Float64Array.from({ length: entries.length * width }, (_, at) => byField[at % width][Math.floor(at / width)]);
}

function rankIn(list: number[], { partner }: Question): number {
  return list.slice(0, LIST_LENGTH).indexOf(partner) + 1 || Infinity;
}

/** Few ranks move in a hundred pairs, so it is the loss that tells a gain from luck. */
function isClearGain(gains: Float64Array): boolean {
  return gains.reduce((sum, gain) => sum + gain) > LEAST_GAIN * Math.hypot(...gains);
}

export function recallAt(k: number, ranks: number[]): number {
  return ranks.filter((rank) => rank <= k).length / ranks.length;
}

/** Two digits, so that a person can read them. */
function tidy(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => (weight > LEAST_SHARE * total ? Number(((10 * weight) / total).toPrecision(2)) : 0));
}
