import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NodeTable } from '../core/node-table.js';
import { readTable } from '../files/read/read-table.js';
import { inferFields } from './infer.js';
import { nodesFromTables } from './nodes-from-tables.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Columns by name; a short one repeats until there are `size` rows. */
function side(columns: Record<string, string[]>, size = 10) {
  const nodes = new NodeTable();
  for (let row = 0; row < size; row++) {
    nodes.append(
      `n${row}`,
      Object.entries(columns).map(([name, cells]) => [name, cells[row % cells.length]]),
    );
  }
  return nodes;
}

const infer = (left, right?, options = {}) =>
  inferFields(
    { left, right: right ?? new NodeTable() },
    { preset: 'compatibility', bipartite: Boolean(right), model: {}, ...options },
  );
const reasonsOf = ({ reasons }) =>
  Object.fromEntries(
    reasons.map(({ column, compare, reason }) => [column, compare ? `${compare}: ${reason}` : reason]),
  );

describe('a column of ten rows', () => {
  test.each([
    ['price', ['$1,044.00', '$85.00', 'n/a'], 'number'],
    ['value', ['€110.5M', '€565K', '€0'], 'number'],
    ['response_rate', ['93%', '100%'], 'number'],
    ['income', ['-1', '20000', '80000'], 'number'],
    ['height', ['1,75', '1,8'], 'number'],
    ['rating', times(10, (row) => `${row + 1}`), 'number'],
    ['rooms', [...times(9, (row) => `${row % 3}`), '#DIV/0!'], 'number'],
    ['lines_of_code', ['1200', '90'], 'number'],
    ['lat', ['51.5', '48.9'], 'number'],
    ['zipcode', ['94110', '94103'], 'category'],
    ['area', ['0420', '1130'], 'category'],
    ['Jersey Number', ['10', '7'], 'category'],
    ['number', ['10', '7'], 'number'],
    ['amenities', ['{}', '{}', '{TV,"Cable TV"}'], 'list'],
    ['superhost', ['t', 'f'], 'category'],
    ['sussex', ['a', 'b'], 'category'],
    ['paint', ['white', 'black', 'other'], 'category'],
    ['Race distance', ['marathon', 'sprint'], 'category'],
    ['Which health topic interests you most?', ['sleep', 'diet'], 'category'],
    ['What should we address first?', times(10, (row) => `topic ${row % 7}`), 'category'],
    ['Name of your school', ['Hill', 'Vale'], 'category'],
    ["Nombre d'enfants", ['1', '2', '3'], 'number'],
    ['How much does privacy matter to you?', ['1', '4', '5'], 'number'],
    ['Start date', ['2031-03-01 09:00', '2031-04-01 10:30'], 'date'],
    ['revenue', times(10, (row) => `1${row}50000000`), 'number'],
    ['server', ['NA', 'EU'], 'category'],
    ['weight', ['5 kg', '700 g'], 'number'],
    ['pack', ['5 kg', '2 l'], 'category'],
    ['Age group', ['18-24', '25-34', '35+'], 'number'],
    ['How much do you like your team?', ['1 - Not at all', '3', '5 - A lot'], 'number'],
    ['host', ['Yes, on weekdays', 'Yes, at weekends', 'No'], 'category'],
    ['mass', ['1.2E+11', '3.3E+15', '9E+20', '4.1E+27'], 'number'],
    ['(column 1)', ['a', 'b'], 'category'],
    ['(column 2)', times(10, (row) => `${30 + 3 * row}`), 'number'],
    ['paid', ['0', '1'], 'category'],
    ['city', 'York Leeds Bath Ely Hull Derby Wells Ripon Truro Perth'.split(' '), 'category'],
    ['market', ['New York, NY', 'Albany, NY', 'Portland, OR', 'Portland, ME', 'Boston'], 'category'],
    ['based', ['Brooklyn, New York, US', 'New York, US', 'Austin, Texas, US', 'Texas, US'], 'category'],
    ['kids', ['has kids, and wants more', 'has kids', 'has a kid, but wants no more', 'wants kids'], 'category'],
    ['speaks', ['english, french', 'english', 'english, spanish'], 'list'],
    ['q7', ['english, french', 'french', 'german, english', 'french, german, english'], 'list'],
    ['q8', ['english, french', 'english', 'english, spanish'], 'list'],
    ['q9', ['red;green', 'green', 'blue;red'], 'list'],
    ['tag', ['oak|elm', 'ash'], 'list'],
    ['verifications', ["['email', 'phone']", '[]', "['email']"], 'list'],
    ['skill_ids', ['[1,5,9]', '[2,5,7]'], 'list'],
    ['v', ['[0.1,-0.5,0.9]', '[0.3,0.2,0]'], 'vector'],
    ['since', ['8/28/14', '1/2/15'], 'date'],
    ['since', ['1/2/14', '3/4/15'], 'date'],
    ['since', ['20140828', '20150102'], 'date'],
    [
      'q1',
      times(10, (row) => `I moved here ${row} years ago, and I love it.\nAsk me about bread, bikes, or maps.`),
      'text',
    ],
    ['q2', times(10, (row) => `我喜欢在周末去爬山和做饭${row}`), 'text'],
  ])('%s %j is a %s', (column, cells, compare) => {
    expect(infer(side({ [column]: cells })).fields).toEqual([{ column, compare }]);
  });

  test.each([
    ['host_id', ['1', '2'], 'ids'],
    ['HostID', ['1', '2'], 'ids'],
    ['Row No.', times(10, String), 'row numbers'],
    ['temp_score', ['1', '2'], 'its name starts with temp_'],
    ['photo', ['https://example.com/1.jpg', 'www.example.com/2'], 'URLs'],
    ['contact', ['a@example.com', 'b@example.com'], 'e-mail addresses'],
    ['mobile', ['+44 7700 900001', '07700900002'], 'phone numbers'],
    ['host_name', ['Wren', 'Ibis'], 'names'],
    ['country', ['UK', 'uk ', ''], 'constant: only one value'],
    ['notes', ['', 'N/A'], 'empty, with "N/A" taken as blank'],
    ['token', times(10, (row) => `x9${row}f`), 'nearly every row has a value of its own'],
    ['tweet', times(10, (row) => `90071992547409930${row}`), 'codes that no two rows share'],
    ['Horodateur', ['01/03/2031 10:00', '02/03/2031 11:00'], 'when each row was sent'],
    ['Aikaleima', times(10, (row) => `1.3.2031 klo 10:0${row}:17`), 'when each row was sent'],
    ['createdAt', ['2031-03-01', '2031-03-02'], 'when each row was sent'],
    ['q1', times(10, (row) => `+358 40 555 010${row}`), 'phone numbers'],
    ['q2', times(10, (row) => `(555) 010-014${row}`), 'phone numbers'],
    ['q3', times(10, (row) => `Lindenstraße ${row + 1}`), 'street addresses'],
    ['q4', times(10, (row) => `${['Anna', 'Tom', 'Aino', 'Maria'][row % 4]} Virt${'a'.repeat(row)}nen`), 'names'],
    ['Ваше имя', ['Ира', 'Олег'], 'names'],
    ['q5', ['I agree to the terms', ''], 'a consent box'],
    ['Join our mailing list?', ['Yes', 'No'], 'a consent box'],
    ['sex', ['1', '2'], 'sensitive'],
    ['Cinsiyetiniz', ['a', 'b'], 'sensitive'],
    ['您的性别是', ['a', 'b'], 'sensitive'],
    ['q6', ['Female', 'Male', 'Prefer not to say'], 'sensitive'],
    ['extra', ['{"a":1}', '{"a":2}'], 'nested objects'],
  ])('%s %j is left out: %s', (column, cells, reason) => {
    const { fields, reasons } = infer(side({ [column]: cells }));
    expect({ fields, reasons }).toEqual({ fields: [], reasons: [{ column, used: false, reason }] });
  });
});

test('a name describes a product, but not a person', () => {
  const name = times(10, (row) => `Red ${'Chair Table Lamp Rug Desk Sofa Bed Stool Shelf Vase'.split(' ')[row]}`);
  expect(reasonsOf(infer(side({ name, price: ['1', '2'] }))).name).toBe('text: free text');
  expect(reasonsOf(infer(side({ name, age: ['1', '2'] }))).name).toBe('names');
});

test('a column with no header, among others that have one, is left out', () => {
  expect(reasonsOf(infer(side({ '(column 1)': ['a', 'b'], club: ['a', 'b'] })))['(column 1)']).toBe('no header');
});

test('prose is compared by words, and an abstract is paired before its title', () => {
  const terms = 'graph kernel proof parser cache lattice sensor query'.split(' ');
  const text = (length) => times(10, (row) => `${times(length, (at) => terms[(row + at * at) % 8]).join(' ')} ${row}`);
  expect(infer(side({ title: text(5), abstract: text(60) }), side({ papers: text(400) })).fields).toEqual([
    { column: 'abstract', against: 'papers', compare: 'text', tokens: 'words' },
  ]);
});

test('well-known ordered words become levels', () => {
  expect(infer(side({ level: ['Senior', 'junior', 'Mid'] })).fields).toEqual([
    { column: 'level', compare: 'number', levels: ['junior', 'mid', 'senior'] },
  ]);
});

test('each latitude finds its own longitude', () => {
  const degrees = ['51.5', '48.9'];
  expect(infer(side({ work_lng: degrees, homeLat: degrees, work_lat: degrees, homeLon: degrees })).fields).toEqual([
    { column: ['homeLat', 'homeLon'], compare: 'geo' },
    { column: ['work_lat', 'work_lng'], compare: 'geo' },
  ]);
});

test('sensitive columns are left out with a warning, but linkage reads them', () => {
  const nodes = side({ Religion: ['a', 'b'], club: ['a', 'b'] });
  expect(infer(nodes)).toMatchObject({
    fields: [{ column: 'club' }],
    notes: [{ code: 'sensitive-left-out', message: expect.stringContaining('"Religion"') }],
  });
  expect(infer(nodes, undefined, { preset: 'linkage' }).fields).toEqual([
    { column: ['club', 'Religion'], compare: 'text' },
  ]);
});

test('columns that rules settle or hold wishes in are not scored', () => {
  const rules = [
    { rule: 'among', column: 'gender', wanted: 'seeking' },
    { rule: 'between', column: 'age', min: 'min_age' },
  ];
  const nodes = side({ gender: ['f', 'm'], seeking: ['m', 'f'], age: ['30', '40'], min_age: ['20', '25'] });
  expect(infer(nodes, undefined, { model: { rules } }).fields).toEqual([{ column: 'age', compare: 'number' }]);
});

describe('two sides', () => {
  const left = side({ City: ['a', 'b'], 'Job Title': ['a', 'b'], wants: ['x', 'y'], role: ['pupil'], void: [''] });
  const right = side({ city: ['b', 'c'], job_title: ['a', 'c'], offers: ['a', 'b'], role: ['tutor'] });

  test('are scored on the columns that they share, however those are spelt', () => {
    const inference = infer(left, right);
    expect(inference.fields).toEqual([
      { column: 'City', compare: 'category', against: 'city' },
      { column: 'Job Title', compare: 'category', against: 'job_title' },
    ]);
    expect(reasonsOf(inference)).toMatchObject({
      offers: "no partner among the left side's columns",
      role: 'the two sides share no value',
    });
  });

  test('are linked by one text over every filled column of each', () => {
    expect(infer(left, right, { preset: 'linkage' }).fields).toEqual([
      {
        column: ['City', 'Job Title', 'role', 'wants'],
        against: ['city', 'job_title', 'offers', 'role'],
        compare: 'text',
      },
    ]);
  });
});

test('over 32 fields, those that track another go first, then the emptiest', () => {
  const noise = (seed) => fc.sample(fc.noBias(fc.integer({ min: 0, max: 999 })), { seed, numRuns: 60 });
  const nameOf = (index) => `n${String.fromCharCode(97 + index / 26, 97 + (index % 26))}`;
  const columns = Object.fromEntries(times(32, (index) => [nameOf(index), noise(index).map(String)]));
  columns.nab_doubled = noise(1).map((value) => `${value * 2}`);
  columns.a_sparse = noise(40).map((value, row) => (row % 2 ? `${value}` : ''));
  columns.a_sparser = noise(41).map((value, row) => (row % 4 ? '' : `${value}`));
  delete columns.nbf;

  const { fields, reasons } = infer(side(columns, 60));
  expect(fields).toHaveLength(32);
  expect(reasons.filter(({ used }) => !used)).toMatchObject([
    { column: 'a_sparser' },
    { column: 'nab_doubled', reason: 'over 32 fields, and tracks "nab"' },
  ]);
});

describe('real tables', () => {
  async function nodesOf(file) {
    const left = await readTable(`node_modules/vega-datasets/data/${file}`, {});
    return nodesFromTables({ left }, {}, () => {}).nodes.left;
  }

  test.each(
    Object.entries({
      'birdstrikes.csv': {
        'Airport Name': 'category',
        'Flight Date': 'date',
        'Cost Total $': 'number',
        'Wildlife Size': 'number: ordered',
      },
      'la-riots.csv': { first_name: 'names', latitude: 'geo', address: 'street addresses', neighborhood: 'category' },
      'airports.csv': { iata: 'nearly every row', name: 'names', city: 'category' },
      'movies.json': { Title: 'text', Director: 'category', 'Release Date': 'date', 'US Gross': 'number' },
      'cars.json': { Name: 'text', Cylinders: 'number', Origin: 'category' },
      'political-contributions.json': { Candidate_District: 'category', Candidate_Name: 'names' },
    }),
  )('%s', async (file, starts) => {
    const reasons = reasonsOf(infer(await nodesOf(file)));
    for (const [column, start] of Object.entries(starts))
      expect(reasons[column].slice(0, start.length), column).toBe(start);
  });

  test.each(['budget.json', 'movies.json', 'airports.csv'])(
    '%s infers alike with its rows and columns reversed',
    async (file) => {
      const nodes = await nodesOf(file);
      const reversed = new NodeTable();
      for (let row = nodes.size - 1; row >= 0; row--)
        reversed.append(`${reversed.size}`, [...nodes.cellsOf(row)].reverse());
      expect(infer(reversed)).toEqual(infer(nodes));
    },
  );
});

test('a column that is left out for its blanks names their spelling', () => {
  expect(reasonsOf(infer(side({ land: ['NA', 'Peru', ' '], none: ['?', '-'] })))).toEqual({
    land: 'constant: only one value, with "NA" taken as blank',
    none: 'empty, with "-" and "?" taken as blank',
  });
});

describe('two forms', () => {
  const names = times(10, (row) => `Wren ${'ABCDEFGHIJ'[row]}shby`);
  const scored = (left, right) => infer(side(left), side(right)).fields.map(({ column }) => column);

  test.each([
    ['What should we call you?', names],
    ['Emergency contact', names],
    ['WhatsApp', times(10, (row) => `61234567${row}`)],
    ['Qui êtes-vous ?', names],
    ['Parent/guardian', names],
    ['Phone', times(10, (row) => `555-010${row}${row % 2 ? ' after six' : ''}`)],
    ['Discord handle', times(10, (row) => `wren_${'abcdefghij'[row]}`)],
    ['Numéro étudiant', times(10, (row) => `2100${row}417`)],
    ['Badge #', times(10, (row) => `4${row}17`)],
    ["Today's date", ['2031-03-03', '2031-03-04']],
    ['T-shirt size', ['S', 'M', 'L']],
    ['Dürfen wir Fotos veröffentlichen?', ['Ja', 'Nein']],
    ['¿Cómo nos conociste?', ['Radio', 'Cartel']],
    ['Tidstämpel', times(10, (row) => `2031-03-03 14.0${row}.49`)],
  ])('are not scored on "%s"', (header, cells) => {
    const { fields } = infer(side({ [header]: cells, sport: ['golf', 'judo'] }));
    expect(fields.map(({ column }) => column)).toEqual(['sport']);
  });

  test.each([
    ['Age', 'How old are you?'],
    ['Edad', '¿Cuántos años tienes?'],
  ])('pair "%s" with "%s"', (left, right) => {
    const ages = times(10, (row) => `${20 + 3 * row}`);
    expect(scored({ [left]: ages }, { [right]: ages })).toEqual([left]);
  });

  test("do not pair a dog's age with a walker's", () => {
    const others = Object.fromEntries(
      ['calm', 'fed', 'big', 'shy'].map((word) => [`Is your dog ${word}?`, ['Yes', 'No']]),
    );
    const owners = { ...others, 'How old is your dog?': times(10, (row) => `${2 + row}`) };
    expect(scored(owners, { 'How old are you?': times(10, (row) => `${20 + 3 * row}`) })).toEqual([]);
  });
});
