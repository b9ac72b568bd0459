// What surrounds the solver, which src/assign/assign.test.ts compares with a linear programme.
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { assign, exportAssignment, type Model, type Note } from '../../src/index.js';

/** Scores fall by 0.1 with each step between two nodes. */
const model: Model = { fields: [{ column: 'x', compare: 'number', scale: 10 }] };
const sameTown: Model = { ...model, rules: [{ rule: 'same', column: 'town' }] };
const nodes = (places: Record<string, number>) => Object.entries(places).map(([id, x]) => ({ id, x }));
const file = (name: string, text: string) => ({ name, bytes: Buffer.from(text) });
const left = nodes({ a: 0, b: 1, c: 2, d: 9 });
const right = nodes({ p: 0, q: 9 });
const pairsOf = ({ rows }) => rows.map((row) => `${row.referenceId}-${row.matchedReferenceId ?? ''}`).join(' ');
const refusal = (options) => assign(options).then(expect.unreachable, (error) => error);

test('by default each right node takes an even share, and the summary tells how it went', async () => {
  const result = await assign({ left, right, model });
  expect(pairsOf(result)).toBe('a-p b-p c-q d-q');
  expect(result.summary).toMatchObject({
    proof: 'optimal',
    pairs: 4,
    scores: { sum: 3.2, mean: 0.8, min: 0.3, median: 0.95, max: 1 },
    placed: 4,
    firstChoices: 3,
    loads: [{ partners: 2, nodes: 2 }],
    evenShare: 2,
  });
  expect(result.summary.lowest[0]).toEqual({ referenceId: 'c', matchedReferenceId: 'q', score: 0.3 });
  expect((await assign({ left: left.toReversed(), right: right.toReversed(), model })).summary).toEqual(result.summary);
});

test('an option wins over the model, and neither topK nor balance plays a part', async () => {
  const own = { ...model, topK: 1, balance: 1, assign: { rightMax: 1, keep: [['c', 'q'] as const] } };
  expect(pairsOf(await assign({ left, right, model: own }))).toBe('a-p b- c-q d-');
  const { rows } = await assign({ left, right, model: own, rightMax: 3, keep: [] });
  expect(rows.map(({ score }) => score)).toEqual([1, 0.9, 0.8, 1]);
});

test('each open place has a row with its reason', async () => {
  const { rows, summary } = await assign({
    left: file('l.csv', 'id,x,town\nwins,0,A\nloses,1,A\nfar,50,A\nbarred,0,A\naway,0,B\n'),
    right: file('r.csv', 'id,x,town\np,0,A\n'),
    model: sameTown,
    exclusions: [['barred', 'p']],
    rightMax: 1,
  });
  expect(rows.map(({ reason }) => reason?.match(/full|threshold|excluded|rule .*town/)![0])).toEqual([
    undefined,
    'full',
    'threshold',
    'excluded',
    expect.stringContaining('town'),
  ]);
  expect(summary).toMatchObject({ open: { places: 4, nodes: 4 }, fillingRightMax: 2 });
});

test('unmet minimums are told apart by their cause', async () => {
  const market = { left: nodes({ a: 0, b: 1 }), right: nodes({ p: 0, q: 3, far: 50 }), model, rightMax: 2 };
  const unmet = async (options) =>
    (await assign({ ...market, ...options })).summary.unmetMinimums.map((node) => [node.referenceId, node.reason]);
  const none = ['far', expect.stringContaining('no partner')];
  expect(await unmet({ rightMin: 1 })).toEqual([none]);
  expect(await unmet({ rightMin: 1, goal: 'stable' })).toEqual([none, ['q', expect.stringContaining('stable')]]);
  expect(await unmet({ rightMin: 2 })).toEqual([none, ['q', expect.stringContaining('other minimums')]]);
  expect(await unmet({ rightMin: 3, rightMax: 3 })).toContainEqual(['p', expect.stringContaining('only 2')]);
  expect(pairsOf(await assign({ ...market, rightMin: 1, side: 'right' }))).toBe('p-a q-b far-');
});

describe('capacities', () => {
  test.each([
    ['How many mentees can you take?', {}, true],
    ['¿A cuántas personas puedes acompañar?', {}, true],
    ['max_papers', { rightMax: 2 }, false],
    ['How many years have you worked?', {}, false],
    ['floor', {}, false],
  ])('in %s, with %o, are pointed out: %s', async (header, choices, isNoted) => {
    const notes: Note[] = [];
    const offers = right.map((node) => ({ ...node, [header]: 1 }));
    await assign({ left, right: offers, model, ...choices, onNote: (note) => notes.push(note) });
    expect(notes.some(({ code }) => code === 'capacity-unused')).toBe(isNoted);
  });

  test('come from columns, where a blank gets the default and a maximum lowers a minimum', async () => {
    const result = await assign({
      left: file('l.csv', 'id,x,Wants\na,0,2 mentors\nb,1,\nc,2,0\n'),
      right: file('r.csv', 'id,x,Can take\np,0,0\nq,1,n/a\nr,2,up to 2\n'),
      model,
      leftMax: 'wants',
      rightMax: 'can_take',
      rightMin: 1,
    });
    expect(pairsOf(result)).toBe('a-q a-r b-r');
    expect(result.summary).toMatchObject({ evenShare: 1, unmetMinimums: [] });
  });

  test('that are none are all named, with their lines', async () => {
    const { code, problem } = await refusal({
      left: file('l.csv', 'id,x,n\na,0,1001\n'),
      right: file('r.csv', 'id,x,n\np,0,-1\nq,0,2\nr,0,1.5\ns,0,two\n'),
      model,
      leftMax: 'n',
      rightMax: 'n',
    });
    expect(code).toBe('bad-capacity');
    expect(problem.match(/\w\.csv, line \d/g)).toEqual([
      'l.csv, line 2',
      'r.csv, line 2',
      'r.csv, line 4',
      'r.csv, line 5',
    ]);
  });

  test.each(['compatibility', 'linkage'] as const)('are not scored by the preset %s', async (preset) => {
    const rows = (side: string) =>
      ['oak', 'elm', 'oak', 'elm'].map((wood, n) => ({ id: side + n, wood, places: n + 1 }));
    const options = { left: rows('l'), right: rows('r'), preset, explain: true };
    const {
      rows: [{ fields }],
    } = await assign({ ...options, rightMax: 'places' });
    expect(fields!.flatMap(({ values }) => Object.keys(values))).toEqual(['wood']);
  });
});

test.each([
  [{ right, leftMax: 1001 }, 'bad-argument'],
  [{ right, rightMax: -1 }, 'bad-argument'],
  [{ right, rightMin: 0.5 }, 'bad-argument'],
  [{ right, goal: 'best' }, 'bad-argument'],
  [{ right, odd: 'trio' }, 'bad-argument'],
  [{ right, round: 'May' }, 'bad-argument'],
  [{ right, rightMax: 'room' }, 'no-such-column'],
  [{ right, with: ['name'] }, 'no-such-column'],
  [{ right, model: { assign: { rightmax: 2 } } }, 'bad-model'],
  [{ rightMax: 2 }, 'no-right-side'],
  [{ rightMin: 1 }, 'no-right-side'],
  [{ leftMax: 2 }, 'bad-capacity'],
  [{ keep: [['a', 'a']] }, 'bad-kept-pair'],
])('a wrong call is refused (%#)', async (options, code) => {
  expect((await refusal({ left, model, ...options })).code).toBe(code);
});

describe('kept pairs', () => {
  test('stand below the threshold and past a maximum, however they are spelt', async () => {
    const notes: Note[] = [];
    const keep = file('k.csv', 'Q,A\nq,a\nq,b\n');
    const result = await assign({
      left,
      right,
      model: { ...model, threshold: 0.5 },
      rightMax: 1,
      keep,
      onNote: (note) => notes.push(note),
    });
    expect(pairsOf(result)).toBe('a-q b-q c-p d-');
    expect(result.rows.map(({ status }) => status)).toEqual(['kept', 'kept', 'assigned', 'unplaced']);
    expect(notes.map(({ code }) => code)).toContain('kept-over-capacity');
  });

  test.each([
    ['mentee,mentor\na,p\nb,nobody\n', 3],
    ['a,p\nb,nobody\n', 2],
    ['nobody,p\na,p\n', 1],
  ])('with an unknown id are named by their line: %j', async (text, line) => {
    expect(await refusal({ left, right, model, keep: file('k.csv', text) })).toMatchObject({
      code: 'bad-kept-pair',
      problem: expect.stringContaining(`k.csv, line ${line}:`),
    });
  });

  test('that are excluded, or break a rule in either direction, need the rules overridden', async () => {
    const people = [
      { id: 'a', x: 1 },
      { id: 'b', x: 2, least: 2 },
      { id: 'c', x: 3 },
    ];
    const oneWay: Model = { ...model, rules: [{ rule: 'between', column: 'x', min: 'least', mutual: false }] };
    for (const pair of ['ab', 'ba', 'ca']) {
      const options = {
        left: people,
        model: oneWay,
        exclusions: [['a', 'c'] as const],
        keep: [[pair[0], pair[1]] as const],
      };
      expect((await refusal(options)).code).toBe('kept-pair-barred');
      expect((await assign({ ...options, overrideRules: true })).summary.kept).toBe(1);
    }
  });

  test.each(['csv', 'jsonl', 'xlsx'] as const)('may be an earlier result, as %s', async (format) => {
    const named = left.map((node) => ({ ...node, email: `${node.id}@example.org` }));
    const options = { left: named, right, model, rightMax: 1 };
    const bytes = await buffer(exportAssignment({ ...options, format }));
    const { rows } = await assign({ ...options, rightMax: 2, keep: { name: `last.${format}`, bytes } });
    expect(rows.map(({ status }) => status)).toEqual(['kept', 'assigned', 'assigned', 'kept']);
  });
});

test('within one side, each node has a row for each partner', async () => {
  const people = nodes({ a: 0, b: 1, c: 6, d: 7, e: 9 });
  expect(pairsOf(await assign({ left: people, model }))).toBe('a-b b-a c-d d-c e-');
  const result = await assign({ left: people, model, odd: 'trio', with: ['x'] });
  expect(pairsOf(result)).toBe('a-b b-a c-d c-e d-c d-e e-d e-c');
  expect(result.summary).toMatchObject({ pairs: 4, trios: 1 });
  expect(result.rows[0]).toMatchObject({ values: { x: '0' }, matchedValues: { x: '1' } });
});

test('with no right nodes every place is open', async () => {
  const { rows } = await assign({ left, right: file('r.csv', 'id,x\n'), model, leftMax: 2 });
  expect(rows.map(({ status }) => status)).toEqual(Array(8).fill('unplaced'));
});

test('a search by LSH proves nothing', async () => {
  const many = (side: string) => Array.from({ length: 300 }, (_, n) => ({ id: side + n, x: n / 7 }));
  const { summary } = await assign({ left: many('l'), right: many('r'), model: { ...model, search: 'lsh' } });
  expect(summary.proof).toBe('none');
});
