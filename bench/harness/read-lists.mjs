// Checks on the output of `match`. They share no code with the product, and take the generated files' plain CSV only.
import { createReadStream, readFileSync } from 'node:fs';

const SAMPLED_LISTS = 200;

async function forEachEntry(path, visit) {
  let rest = '';
  let isHeader = true;
  for await (const piece of createReadStream(path, { encoding: 'latin1', highWaterMark: 2 ** 20 })) {
    const text = rest + piece;
    let start = 0;
    for (let end; (end = text.indexOf('\n', start)) >= 0; start = end + 1, isHeader = false) {
      const comma = text.indexOf(',', start);
      if (!isHeader) visit(text.slice(start, comma), text.slice(comma + 1, text.indexOf(',', comma + 1)));
    }
    rest = text.slice(start);
  }
}

/** For each node that is listed at all, the number of lists that it is in. */
export async function exposures(lists) {
  const counts = new Map();
  await forEachEntry(lists, (_, partner) => counts.set(partner, (counts.get(partner) ?? 0) + 1));
  return Int32Array.from(counts.values()).sort();
}

/** The share of lists that hold the partner with their own row number. */
export async function shareFindingTwin(lists, rows) {
  let found = 0;
  await forEachEntry(lists, (owner, partner) => (found += Number(owner.slice(1) === partner.slice(1))));
  return found / rows;
}

/** The share of the true best K that an evenly spread sample of lists holds. A tie with the K-th counts as a hit. */
export async function trueRecall(lists, table, modelFile) {
  const { fields, topK } = JSON.parse(readFileSync(modelFile, 'utf8'));
  const [header, ...lines] = readFileSync(table, 'utf8').trimEnd().split('\n');
  const cellsOf = (name) => {
    const index = header.split(',').indexOf(name);
    return lines.map((line) => line.split(',', index + 1)[index]);
  };
  const ids = cellsOf('id');
  const owners = Array.from({ length: SAMPLED_LISTS }, (_, n) => Math.floor((n * ids.length) / SAMPLED_LISTS));
  const listed = new Map(owners.map((owner) => [ids[owner], []]));
  const rowOf = new Map(ids.map((id, row) => [id, row]));
  await forEachEntry(lists, (owner, partner) => listed.get(owner)?.push(rowOf.get(partner)));

  const scorers = fields.map((field) => fieldScorer(field, cellsOf(field.column)));
  let hits = 0;
  for (const owner of owners) {
    const sums = new Float32Array(ids.length);
    for (const addScores of scorers) addScores(owner, sums);
    sums[owner] = 0;
    const floor = sums.toSorted().at(-topK) - 1e-5;
    hits += listed.get(ids[owner]).filter((partner) => sums[partner] >= floor).length;
  }
  return hits / (owners.length * topK);
}

function fieldScorer({ compare, scale, weight = 1 }, cells) {
  const codes = new Map();
  const codeOfRow = Int32Array.from(cells, (cell) => codes.get(cell) ?? codes.set(cell, codes.size).get(cell));
  const values = Array.from(codes.keys(), (cell) =>
    cell === '' ? undefined : compare === 'list' ? cell.split('|') : cell,
  );
  const similarity = {
    category: (a, b) => Number(a === b),
    number: (a, b) => Math.max(0, 1 - Math.abs(a - b) / scale),
    list(a, b) {
      let shared = 0;
      for (const item of a) if (b.includes(item)) shared++;
      return shared / (a.length + b.length - shared);
    },
  }[compare];
  if (compare === 'list') numberItems(values);

  return (owner, sums) => {
    const own = values[codeOfRow[owner]];
    if (own === undefined) return;
    const byCode = values.map((value) => (value === undefined ? 0 : weight * similarity(own, value)));
    for (let row = 0; row < sums.length; row++) sums[row] += byCode[codeOfRow[row]];
  };
}

/** Numbers compare several times faster than words, which tells on a million lists. */
function numberItems(lists) {
  const numbers = new Map();
  lists.forEach((items, at) => {
    lists[at] = items?.map((item) => numbers.get(item) ?? numbers.set(item, numbers.size).get(item));
  });
}
