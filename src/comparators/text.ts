import { columnKey } from '../core/column-name.js';
import { cellText } from '../core/cell.js';
import type { Comparator, Sample } from './comparator.js';
import type { Item, Reading, Sets } from './encoded.js';
import type { TextField } from './field.js';
import { gramFromText, gramsOf, gramText, wordsOf } from './grams.js';

interface FittedText {
  tokens?: 'words';
  nodes: number;
  /** Each gram, or word's hash, that more than one node holds, with how many do. A rarer one counts as held once. */
  holders: [token: Item, nodes: number][];
  /** For each operand and column, a factor that keeps long descriptions from drowning out names. */
  dampings: [number[], number[]];
}

const UNDAMPED_LENGTH = 100;

function countHolders(samples: readonly Sample[], areWords: boolean): Pick<FittedText, 'nodes' | 'holders'> {
  const grams = new Map<Item, { holders: number; lastHolder: number }>();
  let nodes = 0;
  for (const side of ['left', 'right']) {
    const ofSide = samples.filter((sample) => sample.side === side);
    for (let node = 0; node < (ofSide[0]?.size ?? 0); node++, nodes++) {
      for (const cell of ofSide.flatMap((sample) => sample.cells(node))) {
        for (const gram of (areWords ? wordsOf : gramsOf)(cellText(cell))) {
          const seen = grams.get(gram);
          if (!seen) grams.set(gram, { holders: 1, lastHolder: nodes });
          else if (seen.lastHolder !== nodes) {
            seen.holders++;
            seen.lastHolder = nodes;
          }
        }
      }
    }
  }
  const holders: FittedText['holders'] = [];
  for (const [gram, seen] of grams)
    if (seen.holders > 1) holders.push([areWords ? gram : gramText(gram), seen.holders]);
  return { nodes, holders: holders.sort(([a], [b]) => (a < b ? -1 : 1)) };
}

function codePointCount(text: string): number {
  return text.length - (text.match(/[\ud800-\udbff]/g)?.length ?? 0);
}

/** By column key: a column that both sides have is measured over both. */
function fitDampings(samples: readonly Sample[]): Map<string, number> {
  const totals = new Map<string, { cells: number; length: number }>();
  const measured = new Set<string>();
  for (const sample of samples) {
    const columns = sample.names.map((name) => {
      const key = columnKey(name);
      if (!totals.has(key)) totals.set(key, { cells: 0, length: 0 });
      if (measured.has(`${sample.side} ${name}`)) return undefined;
      measured.add(`${sample.side} ${name}`);
      return totals.get(key);
    });
    for (let node = 0; node < sample.size; node++) {
      sample.cells(node).forEach((cell, index) => {
        const total = columns[index];
        if (cell === '' || !total) return;
        total.cells++;
        total.length += codePointCount(cellText(cell).trim());
      });
    }
  }
  return new Map(
    [...totals].map(([key, { cells, length }]) => [key, cells ? Math.min(1, UNDAMPED_LENGTH / (length / cells)) : 1]),
  );
}

/** One for each gram, with scratch for the node being read: a Map for each node would cost several times more. */
interface GramRecord {
  gram: Item;
  idf: number;
  count: number;
  weight: number;
}

// Each search of a stored group reads one text under the same fit.
const recordsByFit = new WeakMap<FittedText, Map<Item, GramRecord>>();

function textReading(fitted: FittedText, dampings: readonly number[]): Reading & { shape: 'set' } {
  const add = (records: Map<Item, GramRecord>, gram: Item, held: number): GramRecord => {
    const record = { gram, idf: Math.log((1 + fitted.nodes) / held), count: 0, weight: 0 };
    records.set(gram, record);
    return record;
  };
  const commonRecords = (): Map<Item, GramRecord> => {
    let records = recordsByFit.get(fitted);
    if (records) return records;
    recordsByFit.set(fitted, (records = new Map()));
    for (const [gram, held] of fitted.holders) add(records, typeof gram === 'string' ? gramFromText(gram) : gram, held);
    return records;
  };
  const rare = new Map<Item, GramRecord>();

  return {
    shape: 'set',
    noun: 'text',
    read(cells) {
      const common = commonRecords();
      const held: GramRecord[] = [];
      const texts = cells.map(cellText);
      (fitted.tokens ? [texts.flatMap(wordsOf)] : texts.map(gramsOf)).forEach((grams, column) => {
        const inCell: typeof held = [];
        for (const gram of grams) {
          const record = common.get(gram) ?? rare.get(gram) ?? add(rare, gram, 1);
          if (record.count++ === 0) inCell.push(record);
        }
        for (const record of inCell) {
          if (record.weight === 0) held.push(record);
          record.weight += record.count === 1 ? dampings[column] : dampings[column] * (1 + Math.log(record.count));
          record.count = 0;
        }
      });
      const weights = held.map((record) => record.idf * record.weight);
      for (const record of held) record.weight = 0;
      const length = Math.sqrt(weights.reduce((sum, weight) => sum + weight * weight, 0));
      if (length === 0) return null;
      return { items: held.map((record) => record.gram), weights: weights.map((weight) => weight / length) };
    },
  };
}

export const text: Comparator<TextField, FittedText, Sets> = {
  options(z) {
    const columns = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]);
    return { column: columns, against: columns.optional(), tokens: z.enum(['grams', 'words']).optional() };
  },

  fit({ tokens }, samples) {
    const distinct = [...new Set(samples)];
    // A row's columns count as one text, so none is damped.
    if (tokens === 'words') return { tokens, ...countHolders(distinct, true), dampings: [[1], [1]] };
    const byName = fitDampings(distinct);
    const dampingsOf = (sample: Sample): number[] => sample.names.map((name) => byName.get(columnKey(name))!);
    return { ...countHolders(distinct, false), dampings: [dampingsOf(samples[0]), dampingsOf(samples[1])] };
  },

  settled: () => ({}),
  quotesValues: true,
  reading: (fitted, operand) => textReading(fitted, fitted.dampings[operand]),

  similarities(_, { mine, theirs }) {
    const own = new Float64Array(mine.hashes.length);
    return (owner, partners, count, weight, sums) => {
      const from = mine.spans[2 * owner];
      const to = mine.spans[2 * owner + 1];
      if (from === to) return;
      const { spans, items, weights } = theirs;
      for (let at = from; at < to; at++) own[mine.items[at]] = mine.weights[at];
      for (let i = 0; i < count; i++) {
        const end = spans[2 * partners[i] + 1];
        let cosine = 0;
        for (let at = spans[2 * partners[i]]; at < end; at++) cosine += own[items[at]] * weights[at];
        sums[i] += weight * Math.min(1, cosine);
      }
      for (let at = from; at < to; at++) own[mine.items[at]] = 0;
    };
  },

  bound: (_, { mine, theirs }) => ({ kind: 'sparse', mine, theirs }),
};
