// Tables unlike `profiles`, each made to strain one part of the search.
import { Dice } from './dice.mjs';

/** 128 dimensions, in 500 loose clusters, as embeddings are. */
export function vectors(dice, row) {
  const centre = new Dice(dice.between(1, 500));
  const components = Array.from({ length: 128 }, () => dice.normal(centre.normal(0, 1), 1).toFixed(3));
  return { id: `v${row}`, embedding: `"[${components.join(',')}]"` };
}

/** Thirty columns that say nothing of each other: 16 categories, 10 numbers and 4 lists. */
export function wide(dice, row) {
  const cells = { id: `w${row}` };
  for (let n = 0; n < 16; n++) cells[`category${n}`] = `value${dice.rank(2 + 3 * n * n)}`;
  for (let n = 0; n < 10; n++) cells[`number${n}`] = Math.round(dice.normal(100, 15));
  for (let n = 0; n < 4; n++)
    cells[`list${n}`] = dice.items('item', { vocabulary: 50 * (n + 1), count: dice.between(1, 6) });
  return cells;
}

function tagged(vocabulary, least, most) {
  return (dice, row) => {
    const topic = dice.rank(100);
    const tags = dice.items('tag', { vocabulary, count: dice.between(least, most), home: (topic * vocabulary) / 100 });
    return { id: `t${row}`, region: `region${dice.rank(20)}`, age: dice.between(18, 80), tags };
  };
}

export const rareItems = tagged(50_000, 5, 15);
export const longLists = tagged(5000, 100, 100);
