// An oracle written straight from the manual. It shares no code with the product, and is slow on purpose.
// It reads plainly spelt values only: numbers as JavaScript writes them, ISO dates, lists split by "|" or given as arrays.

const MISSING = ['na', 'n/a', '#n/a', 'null', 'nan', '?', '-'];

const normalise = (text) => String(text).normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();

function cellOf(row, column, model) {
  const key = column in row ? column : Object.keys(row).find((name) => name.toLowerCase() === column.toLowerCase());
  const value = key === undefined ? undefined : row[key];
  if (value === undefined || value === null) return undefined;
  if (typeof value === 'object') return value;
  const text = String(value).trim();
  return text === '' || (model.missing ?? MISSING).includes(text.toLowerCase()) ? undefined : text;
}

const finite = (value) => (Number.isFinite(value) ? value : undefined);
const arrayOf = (cell) => (typeof cell === 'string' && cell.startsWith('[') ? JSON.parse(cell) : cell);
const dayOf = (cell) => finite(/^\d{4}-\d\d-\d\d/.test(cell) ? Date.parse(cell) / 86_400_000 : NaN);

function setOf(cell, separator = '|') {
  const items = arrayOf(cell ?? []);
  const set = new Set((Array.isArray(items) ? items : items.split(separator)).map(normalise).filter(Boolean));
  return set.size > 0 ? set : undefined;
}

function placeOf(row, columns, model) {
  const [lat, lon] = columns.map((column) => Number(cellOf(row, column, model)));
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180
    ? [lat, lon].map((degrees) => (degrees * Math.PI) / 180)
    : undefined;
}

function haversineKm([lat1, lon1], [lat2, lon2]) {
  const h = Math.sin((lat2 - lat1) / 2) ** 2 + Math.cos(lat1) * Math.cos(lat2) * Math.sin((lon2 - lon1) / 2) ** 2;
  return 2 * 6371.0088 * Math.asin(Math.min(1, Math.sqrt(h)));
}

function gramCounts(cell, tokens) {
  const words = String(cell)
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{Nd}]+/gu, ' ')
    .trim();
  const points = Array.from(` ${words} `);
  const isIdeograph = (point = '') => /[\u3040-\u9fff]/.test(point);
  const pairs = points.flatMap((point, i) =>
    isIdeograph(point) && isIdeograph(points[i + 1]) ? point + points[i + 1] : [],
  );
  const others =
    tokens === 'words'
      ? words.split(/[ \u3040-\u9fff]/).filter(Boolean)
      : points.slice(2).map((_, i) => points.slice(i, i + 3).join(''));
  const counts = new Map();
  for (const gram of [...pairs, ...others]) counts.set(gram, (counts.get(gram) ?? 0) + 1);
  return counts;
}

/** `reads` pairs each node with every column that the field reads of it. */
function textReader(reads, model, tokens) {
  const holders = new Map();
  const lengths = new Map();
  for (const [row, columns] of reads) {
    const held = new Set();
    for (const column of columns) {
      const cell = cellOf(row, column, model);
      if (cell === undefined) continue;
      if (!lengths.has(column)) lengths.set(column, []);
      lengths.get(column).push(Array.from(cell).length);
      for (const gram of gramCounts(cell, tokens).keys()) held.add(gram);
    }
    for (const gram of held) holders.set(gram, (holders.get(gram) ?? 0) + 1);
  }
  const dampings = new Map(
    [...lengths].map(([column, all]) => [column, Math.min(1, (100 * all.length) / all.reduce((a, b) => a + b))]),
  );
  return (row, columns) => {
    const weights = new Map();
    const texts = [columns].flat().map((column) => [column, cellOf(row, column, model) ?? '']);
    for (const [column, text] of tokens === 'words' ? [['', texts.map(([, each]) => each).join(' ')]] : texts) {
      for (const [gram, count] of gramCounts(text, tokens)) {
        const idf = Math.log((1 + reads.length) / Math.max(1, holders.get(gram) ?? 0));
        weights.set(gram, (weights.get(gram) ?? 0) + idf * (dampings.get(column) ?? 1) * (1 + Math.log(count)));
      }
    }
    return weights.size > 0 ? weights : undefined;
  };
}

/** A country code is written with a plus, and has a space after it. */
function phoneOf(cell) {
  const [, code, rest] = /^(\+\d+ )?(.*)$/.exec(cell)!;
  return { code, national: rest.replace(/\D/g, '').replace(/^0/, '') };
}

const areOnePhone = (a, b) => a.national === b.national && (!a.code || !b.code || a.code === b.code);

function cosine(a, b) {
  let dot = 0;
  for (const [key, weight] of a) dot += weight * (b.get(key) ?? 0);
  return Math.max(0, dot / (Math.hypot(...a.values()) * Math.hypot(...b.values())));
}

/** How a field reads a node, and how it compares a `column` value with an `against` value. */
function comparatorOf(field, { left, right, model }) {
  const plain = (read) => (row, column) => {
    const cell = cellOf(row, column, model);
    return cell === undefined ? undefined : read(cell);
  };
  const near = (distance) => Math.max(0, 1 - distance / field.scale);
  const nearOrBetter = (a, b) => ({ atLeast: a >= b, atMost: a <= b })[field.prefer] ? 1 : near(Math.abs(a - b));
  switch (field.compare) {
    case 'boost':
      return [plain((cell) => Math.min(1, Math.max(0, (Number(cell) - field.from) / (field.to - field.from))))];
    case 'category':
      if (field.normalize === 'phone') return [plain(phoneOf), (a, b) => Number(areOnePhone(a, b))];
      return [plain(field.normalize ? (cell) => cell.replace(/\D/g, '') : normalise), (a, b) => Number(a === b)];
    case 'list':
      return [
        plain((cell) => setOf(cell, field.separator)),
        (a, b) => {
          const shared = [...a].filter((item) => b.has(item)).length;
          return shared / { union: a.size + b.size - shared, column: a.size, against: b.size }[field.over ?? 'union'];
        },
      ];
    case 'number': {
      const levelOf = (cell) => field.levels.map(normalise).indexOf(normalise(cell));
      const read = field.levels
        ? (cell) => (levelOf(cell) < 0 ? undefined : levelOf(cell))
        : (cell) => finite(Number(cell));
      return [plain(read), nearOrBetter];
    }
    case 'date':
      return [plain(dayOf), nearOrBetter];
    case 'geo':
      return [(row, columns) => placeOf(row, columns, model), (a, b) => near(haversineKm(a, b))];
    case 'vector':
      return [plain((cell) => (arrayOf(cell).some(Boolean) ? new Map(arrayOf(cell).entries()) : undefined)), cosine];
    default: {
      const [column, against] = [[field.column].flat(), [field.against ?? field.column].flat()];
      const reads = right
        ? [...left.map((row) => [row, column]), ...right.map((row) => [row, against])]
        : left.map((row) => [row, new Set([...column, ...against])]);
      return [textReader(reads, model, field.tokens), cosine];
    }
  }
}

/** `aIsRight` says that A is the right node of a bipartite group. */
function accepts(rule, a, b, model, aIsRight) {
  const [own, other] = aIsRight
    ? [rule.against ?? rule.column, rule.column]
    : [rule.column, rule.against ?? rule.column];
  const cell = (row, column) => (column === undefined ? undefined : cellOf(row, column, model));
  const quantity = (row, column) => dayOf(cell(row, column)) ?? finite(Number(cell(row, column)));
  switch (rule.rule) {
    case 'any':
      return rule.rules.some((each) => accepts(each, a, b, model, aIsRight));
    case 'none':
      return !rule.rules.some((each) => {
        const wishes =
          each.rule === 'is' ? [] : [each.wanted, each.min, each.max, each.km].filter((key) => typeof key === 'string');
        const isStated = wishes.length === 0 || wishes.some((column) => cell(a, column) !== undefined);
        return isStated && accepts(each, a, b, model, aIsRight);
      });
    case 'is': {
      const node = rule.side === (aIsRight ? 'right' : 'left') ? a : b;
      if (rule.values) return rule.values.some((value) => setOf(cell(node, rule.column))?.has(normalise(value)));
      const [min, max] = [rule.min ?? -Infinity, rule.max ?? Infinity].map((limit) => dayOf(limit) ?? limit);
      return quantity(node, rule.column) >= min && quantity(node, rule.column) <= max;
    }
    case 'covers':
      return [...(setOf(cell(a, rule.wanted)) ?? [])].every((item) => setOf(cell(b, rule.column))?.has(item));
    case 'same':
    case 'different': {
      const [x, y] = [cell(a, own), cell(b, other)];
      return (x !== undefined && y !== undefined && normalise(x) === normalise(y)) === (rule.rule === 'same');
    }
    case 'shares':
      return [...(setOf(cell(a, own)) ?? [])].some((item) => setOf(cell(b, other))?.has(item));
    case 'near': {
      const km = typeof rule.km === 'number' ? rule.km : quantity(a, rule.km);
      const [here, there] = [placeOf(a, rule.column, model), placeOf(b, rule.column, model)];
      return km === undefined || (here !== undefined && there !== undefined && haversineKm(here, there) <= km);
    }
    case 'among': {
      const wanted = setOf(cell(a, rule.wanted));
      return !wanted || [...(setOf(cell(b, rule.column)) ?? [])].some((item) => wanted.has(item));
    }
    default: {
      const limits = [quantity(a, rule.min), quantity(a, rule.max)];
      const [min, max] = limits[0] > limits[1] ? limits.reverse() : limits;
      const ends = /^(\d+) to (\d+)$/.exec(cell(b, rule.column))?.slice(1).map(Number) ?? [quantity(b, rule.column)];
      return ends.every((value) => (min === undefined || value >= min) && (max === undefined || value <= max));
    }
  }
}

function scramble(value) {
  let x = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
  return x ^ (x >>> 15);
}

function idHashes(id) {
  return [0x243f6a88, 0x13198a2e].map((seed) => {
    let hash = scramble(seed + id.length);
    for (let at = 0; at < id.length; at++) {
      hash = Math.imul(hash ^ id.charCodeAt(at), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return scramble(hash);
  });
}

function ringDistance([point, ring], [first, second]) {
  const position = scramble(first + Math.imul(second | 1, 2 * (ring & 31) + 1)) >>> 2;
  return (position - (point >>> 2) + 2 ** 30) % 2 ** 30;
}

/**
 * Every row of the result, as [id, matched id, score, rank], in the order of the side's rows. Rows are plain objects with
 * an `id`, and the model gives all its scales. `owners` limits it to some ids; `fittedOn` gives the rows from which text
 * statistics were frozen, where they are not today's.
 */
export function bruteForce({ left, right, model, exclusions = [], owners, fittedOn }: any, side = 'left') {
  const fields = model.fields.map((field) => {
    const [read, compare] = comparatorOf(field, { left, right, ...fittedOn, model });
    const valuesOf = (rows, column) => new Map(rows.map((row) => [row, read(row, column)]));
    const [columns, againsts] = [valuesOf(left, field.column), valuesOf(right ?? left, field.against ?? field.column)];
    const { ifBlank = 0 } = field;
    const blanks = typeof ifBlank === 'number' ? [ifBlank, ifBlank] : [ifBlank.column ?? 0, ifBlank.against ?? 0];
    const oneWay = (a, b) => {
      const values = [columns.get(a), againsts.get(b)];
      if (!compare) return values[Number(field.side === 'right')] ?? ifBlank;
      const missing = blanks.filter((_, operand) => values[operand] === undefined);
      return missing.length > 0 ? Math.min(...missing) : compare(...values);
    };
    return { weight: field.weight ?? 1, similarity: right ? oneWay : (a, b) => (oneWay(a, b) + oneWay(b, a)) / 2 };
  });
  const totalWeight = fields.reduce((sum, { weight }) => sum + weight, 0);
  const scoreOf = (a, b) =>
    fields.length === 0
      ? 1
      : Math.round(
          (fields.reduce((sum, field) => sum + field.weight * field.similarity(a, b), 0) / totalWeight) * 1e6,
        ) / 1e6;
  // A left id and a right id. In a symmetric group, an owner's id and a partner's.
  const barred = new Set(
    exclusions.flatMap(([a, b, hiddenFrom = 'both']) => {
      const [fromFirst, fromSecond] = [hiddenFrom !== 'matched', hiddenFrom !== 'reference'];
      if (right) return (side === 'left' ? fromFirst : fromSecond) ? [`${a}\0${b}`] : [];
      return [fromFirst ? `${a}\0${b}` : '', fromSecond ? `${b}\0${a}` : ''];
    }),
  );

  const partners = (side === 'left' ? (right ?? left) : left).map((row) => ({ row, hashes: idHashes(String(row.id)) }));
  return (side === 'left' ? left : right)
    .filter((owner) => !owners || owners.includes(owner.id))
    .flatMap((owner) => {
      const ownHashes = idHashes(String(owner.id));
      return partners
        .flatMap(({ row, hashes }) => {
          const [a, b] = side === 'left' ? [owner, row] : [row, owner];
          if ((!right && row === owner) || barred.has(`${a.id}\0${b.id}`)) return [];
          const obeys = (rule) =>
            accepts(rule, owner, row, model, side === 'right') &&
            (rule.mutual === false || accepts(rule, row, owner, model, right && side === 'left'));
          if (!(model.rules ?? []).every(obeys)) return [];
          return [{ id: String(row.id), hashes, score: scoreOf(a, b), distance: ringDistance(ownHashes, hashes) }];
        })
        .filter(({ score }) => score > (model.threshold ?? 0.05))
        .sort(
          (x, y) =>
            y.score - x.score || x.distance - y.distance || x.hashes[0] - y.hashes[0] || x.hashes[1] - y.hashes[1],
        )
        .slice(0, model.topK ?? 100)
        .map(({ id, score }, index) => [String(owner.id), id, score, index + 1]);
    });
}
