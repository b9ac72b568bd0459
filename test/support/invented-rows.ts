// Seeded, invented rows with a column for every comparator and rule, and models drawn over them.
import fc from 'fast-check';

export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let x = Math.imul(state ^ (state >>> 15), state | 1);
    x ^= x + Math.imul(x ^ (x >>> 7), x | 61);
    return ((x ^ (x >>> 14)) >>> 0) / 2 ** 32;
  };
}

const WORDS = ['oak', 'öak', 'elm', 'alder', 'Ash!', 'birch', 'bîrch tree', '樫の木', '𝒐𝒂𝒌', 'ель', '42', '😀'];

/** `variety` is about how many values a column has: few make ties and twins common. */
export function inventRow(random, id, { variety = 5, blanks = 0.15, longest = 4 } = {}) {
  const pick = (count) => Math.floor(count * random() ** 2);
  const items = (prefix) => Array.from({ length: 1 + pick(longest) }, () => prefix + pick(variety)).join('|');
  const cells = {
    kind: `${random() < 0.1 ? 'K' : 'k'}${pick(variety)}`,
    team: `k${pick(3)}`,
    seeks: items('k'),
    tags: items('t'),
    wants: items('t'),
    age: String(18 + pick(Math.min(60, variety))),
    least: String(16 + pick(6)),
    most: String(19 + pick(40)),
    price: String(random() < 0.02 ? 1e15 : pick(variety) * 1.37 - 3),
    day: new Date(Date.UTC(2030, 0, 1 + 3 * pick(variety))).toISOString().slice(0, 10),
    lat: String(random() < 0.05 ? -89 : 48 + pick(Math.min(variety, 400)) * 0.0931),
    lon: String(random() < 0.05 ? 179.99 : -2 + pick(Math.min(variety, 400)) * 0.1173),
    range: String(5 + pick(80)),
    vector: JSON.stringify([0, 1, 2, 3, 4].map(() => pick(Math.min(variety, 50)) * 0.77 - 0.77)),
    title: Array.from({ length: 1 + pick(4) }, () => WORDS[pick(Math.min(variety, WORDS.length))]).join(' '),
    about: Array.from({ length: 1 + pick(90) }, () => WORDS[pick(WORDS.length)] + pick(variety)).join(', '),
  };
  const row = Object.fromEntries(Object.entries(cells).map(([name, cell]) => [name, random() < blanks ? '' : cell]));
  const prefix = ['+44 ', '+33 ', '0', ''][Number(cells.range) % 4];
  return {
    id,
    ...row,
    phone: row.kind && `${prefix}7700 ${900_000 + Number(row.kind.slice(1))}`,
    band: row.age && `${row.age} to ${Number(row.age) + (Number(cells.range) % 9)}`,
  };
}

export function inventRows(seed, count, options = {}) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, row) => inventRow(random, `n${row}`, options));
}

export const FIELDS = [
  { column: 'kind', compare: 'category' },
  { column: 'team', compare: 'category' },
  { column: 'kind', against: 'team', compare: 'category' },
  { column: 'tags', compare: 'list' },
  { column: 'tags', compare: 'list', over: 'column' },
  { column: 'wants', against: 'tags', compare: 'list', over: 'against' },
  { column: 'wants', against: 'tags', compare: 'list' },
  { column: 'age', compare: 'number', scale: 7 },
  { column: 'price', compare: 'number', scale: 2.9 },
  { column: 'price', against: 'age', compare: 'number', scale: 0.003 },
  { column: 'day', compare: 'date', scale: 11 },
  { column: ['lat', 'lon'], compare: 'geo', scale: 33 },
  { column: ['lat', 'lon'], compare: 'geo', scale: 19_000 },
  { column: 'vector', compare: 'vector' },
  { column: 'title', compare: 'text' },
  { column: ['title', 'about'], against: 'about', compare: 'text' },
  { column: ['title', 'about'], compare: 'text', tokens: 'words' },
  { column: 'phone', compare: 'category', normalize: 'digits' },
  { column: 'phone', compare: 'category', normalize: 'phone' },
  { column: 'age', against: 'least', compare: 'number', scale: 9, prefer: 'atLeast' },
  { column: 'price', compare: 'number', scale: 0.7, prefer: 'atMost' },
  { column: 'day', compare: 'date', scale: 30, prefer: 'atLeast' },
  { column: 'range', compare: 'boost', from: 60, to: 10 },
  { column: 'price', compare: 'boost', from: -1, to: 3.3 },
];

export const RULES = [
  { rule: 'same', column: 'team' },
  { rule: 'same', column: 'kind' },
  { rule: 'different', column: 'kind' },
  { rule: 'shares', column: 'tags' },
  { rule: 'near', column: ['lat', 'lon'], km: 25 },
  { rule: 'near', column: ['lat', 'lon'], km: 'range' },
  { rule: 'among', column: 'kind', wanted: 'seeks' },
  { rule: 'between', column: 'age', min: 'least', max: 'most' },
  { rule: 'between', column: 'age', max: 'most' },
  { rule: 'between', column: 'band', min: 'least', max: 'most' },
  { rule: 'among', column: 'tags', wanted: 'wants' },
  { rule: 'same', column: 'kind', against: 'team' },
  { rule: 'different', column: 'team', against: 'kind' },
  { rule: 'shares', column: 'wants', against: 'tags' },
  { rule: 'covers', column: 'tags', wanted: 'wants' },
  { rule: 'is', column: 'kind', values: ['k0', 'K2'] },
  { rule: 'is', column: 'age', min: 19, max: 30 },
  { rule: 'is', column: 'day', max: '2030-01-07' },
];

const plainRule = fc.constantFrom(...RULES);
const combinedRule = fc.record({
  rule: fc.constantFrom('any', 'none'),
  rules: fc.array(plainRule, { minLength: 1, maxLength: 3 }),
});
const ifBlank = fc.constantFrom(
  undefined,
  undefined,
  undefined,
  undefined,
  0.5,
  { against: 1 },
  { column: 0.9, against: 0.3 },
);

/** A drawn model does not know its group. For a bipartite one, each boost gets a side, and so does every other `is`. */
export function withSides(model, bipartite) {
  if (!bipartite) return model;
  let count = (model.topK ?? 0) + (model.rules?.length ?? 0);
  const sided = (rule) => {
    if (rule.rules) return { ...rule, rules: rule.rules.map(sided) };
    return rule.rule === 'is' ? { ...rule, side: [undefined, 'left', 'right'][count++ % 3] } : rule;
  };
  const fields = model.fields.map((field) =>
    field.compare === 'boost' ? { ...field, side: ['left', 'right'][count++ % 2] } : field,
  );
  return { ...model, fields, rules: model.rules?.map(sided) };
}

export const models = fc.record({
  fields: fc.oneof(
    { weight: 1, arbitrary: fc.constant([...FIELDS.slice(0, 5), FIELDS[6], FIELDS[7]]) },
    {
      weight: 9,
      arbitrary: fc.array(
        fc
          .tuple(fc.constantFrom(...FIELDS), fc.constantFrom(1, 1, 1, 2, 0.37, 900), ifBlank)
          .map(([field, weight, blank]) => ({
            ...field,
            weight,
            ...(blank && { ifBlank: field.compare === 'boost' ? 0.4 : blank }),
          })),
        { maxLength: 5 },
      ),
    },
  ),
  rules: fc.array(
    fc.tuple(fc.oneof(plainRule, plainRule, combinedRule), fc.boolean()).map(([rule, mutual]) => ({ ...rule, mutual })),
    { maxLength: 2 },
  ),
  topK: fc.constantFrom(1, 2, 5, 20, 100),
  threshold: fc.constantFrom(0, 0.05, 0.5),
});

export const rowOptions = fc.record({
  variety: fc.constantFrom(2, 5, 40, 3000),
  blanks: fc.constantFrom(0, 0.15, 0.6),
  longest: fc.constantFrom(2, 5, 40),
});
