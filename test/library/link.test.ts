import { buffer, text } from 'node:stream/consumers';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  customerFile,
  range,
  shareKeepingName,
  truePairs,
  withDuplicates,
} from '../../bench/workloads/customer-files.mjs';
import { Dice } from '../../bench/workloads/dice.mjs';
import { readTable } from '../../src/files/read/read-table.js';
import { type Clusters, evaluate, exportLinks, inferModel, link, type Links, type Model } from '../../src/index.js';

const file = (name: string, content: string) => ({ name, bytes: Buffer.from(content) });
const refusal = (options) => link(options).then(expect.unreachable, (error) => error);
const cluster = async (left, options = {}) => (await link({ left, threads: 1, ...options })) as Clusters;
const pairsOf = ({ rows }: Links) => rows.map((row) => `${row.referenceId}-${row.matchedReferenceId} ${row.status}`);
const byId = ({ rows }: Clusters) =>
  Object.fromEntries(rows.map((row) => [row.referenceId, `${row.clusterId} ${row.status}`]));
const people = (...names: string[]) =>
  names.map((entry) => {
    const [id, name] = entry.split(':');
    return { id, name, email: `${name.replace(' ', '.')}@example.com` };
  });

describe('two files', () => {
  const [left, right] = [customerFile(range(0, 300), 1), customerFile(range(150, 450), 2)];

  test('are linked one to one, whatever the order of their rows', async () => {
    const links = await link({ left: left.rows, right: right.rows, threads: 1 });
    expect((await evaluate({ links, truth: truePairs(left, right) })).f1).toBeGreaterThan(0.96);
    const linked = links.rows.filter(({ status }) => status === 'linked');
    for (const end of ['referenceId', 'matchedReferenceId'])
      expect(new Set(linked.map((row) => row[end])).size).toBe(links.summary.linked);
    expect(links.rows.slice(-linked.length)).toEqual(linked);
    expect(await link({ left: left.rows.toReversed(), right: right.rows.toReversed(), threads: 2 })).toEqual(links);
  });

  test('that share nobody have no links, though some share a home', async () => {
    const [even, odd] = [0, 1].map(
      (rest) =>
        customerFile(
          range(0, 300).map((at) => 2 * at + rest),
          rest,
        ).rows,
    );
    const homes = new Set(even.map((row) => row.street + row.last_name));
    expect(odd.filter((row) => row.street && homes.has(row.street + row.last_name)).length).toBeGreaterThan(10);
    expect((await link({ left: even, right: odd })).summary.linked).toBe(0);
  });

  test('stay one to one under kept pairs', async () => {
    const keep = right.rows.slice(0, 2).map(({ id }) => [`${left.rows[0].id}`, `${id}`]);
    expect((await refusal({ left: left.rows, right: right.rows, keep })).problem).toContain('a second link');
  });

  test('need not name their columns alike', async () => {
    const renamed = right.rows.map(({ id, first_name, last_name, phone, city, street }) => ({
      id,
      'Full name': `${last_name}, ${first_name}`,
      Tel: phone,
      Place: city,
      Where: street,
    }));
    const links = await link({ left: left.rows, right: renamed });
    expect((await evaluate({ links, truth: truePairs(left, right) })).f1).toBeGreaterThan(0.9);
  });

  test('are linked by vectors, under a model', async () => {
    const vectorsOf = (side: number, things: number[]) =>
      things.map((id) => {
        const [thing, noise] = [new Dice(id), new Dice(id, side)];
        return { id, vector: range(0, 32).map(() => thing.normal(0, 1) + noise.normal(0, 0.2)) };
      });
    const model: Model = { fields: [{ column: 'vector', compare: 'vector' }] };
    const links = await link({ left: vectorsOf(1, range(0, 100)), right: vectorsOf(2, range(50, 150)), model });
    expect((await evaluate({ links, truth: range(50, 100).map((id) => [`${id}`, `${id}`]) })).f1).toBeGreaterThan(0.95);
  });

  const ours = people('a:Tavi Orlund', 'b:Mirel Quast', 'c:Senna Dray');
  const theirs = people('x:Tavi Orlund', 'y:Tavi Orlund', 'z:Mirel Quast', 'w:Bram Yelland');

  test('tied partners are all for review, until an exclusion or a kept pair settles it', async () => {
    const files = { left: ours, right: theirs };
    expect(pairsOf(await link(files))).toEqual(['a-x review', 'a-y review', 'b-z linked']);
    expect(pairsOf(await link({ ...files, exclusions: [['a', 'x']] }))).toEqual(['a-y linked', 'b-z linked']);
    expect(
      pairsOf(
        await link({
          ...files,
          keep: [
            ['a', 'x'],
            ['c', 'w'],
          ],
        }),
      ),
    ).toEqual(['a-x linked', 'b-z linked', 'c-w linked']);
    expect(await refusal({ ...files, keep: [['a', 'x']], exclusions: [['a', 'x']] })).toMatchObject({
      code: 'kept-link-barred',
    });
  });

  test('partners that differ but score alike are a tie too', async () => {
    const shouted = theirs.map((row) => (row.id === 'y' ? { ...row, name: row.name.toUpperCase() } : row));
    expect(pairsOf(await link({ left: ours, right: shouted }))).toEqual(['a-x review', 'a-y review', 'b-z linked']);
  });

  test('thousands of copies are each listed once, and blank rows not at all', async () => {
    const many = (prefix: string) =>
      range(0, 4000).map((at) => ({ id: prefix + at, name: at % 2 ? 'Test Entry' : '' }));
    expect((await link({ left: many('l'), right: many('r') })).summary).toMatchObject({ linked: 0, tied: 2000 });
    expect((await link({ left: [{ id: 'a', name: '' }], right: theirs })).rows).toEqual([]);
  });

  test('are written with wanted columns, and measured from the file', async () => {
    const csv = await text(exportLinks({ left: ours, right: theirs, with: ['name'] }));
    expect(csv).toMatch(/^reference_id,matched_reference_id,compatibility_score,status,name,matched_name\n/);
    expect(csv).toContain('b,z,1,linked,Mirel Quast,Mirel Quast\n');
    expect(
      await evaluate({
        links: file('l.csv', csv),
        truth: [
          ['a', 'x'],
          ['b', 'z'],
          ['c', 'w'],
        ],
      }),
    ).toEqual({
      pairs: 3,
      linked: 1,
      found: 1,
      precision: 1,
      recall: 1 / 3,
      f1: 0.5,
      review: { pairs: 2, found: 1 },
    });
  });
});

describe('one file', () => {
  const customers = customerFile(withDuplicates(range(0, 400), 0.3), 1);

  test('is clustered, whatever the order of its rows, and alike under its printed model', async () => {
    const links = await cluster(customers.rows);
    expect((await evaluate({ links, truth: truePairs(customers) })).f1).toBeGreaterThan(0.96);
    for (const { referenceId, clusterId } of links.rows)
      expect(Number(clusterId)).toBeLessThanOrEqual(Number(referenceId));
    const { model } = await inferModel({ left: customers.rows, preset: 'linkage' });
    expect(await cluster(customers.rows.toReversed(), { model, threads: 2 })).toEqual(links);
  });

  test.each([1, 10, 500])('of %i different people has no duplicates', async (count) => {
    expect((await cluster(customerFile(range(0, count), 1).rows)).summary.clusters).toBe(count);
  });

  test('thousands of equal rows are one cluster to review, and blank ones stand alone', async () => {
    const added = range(0, 4000).map((at) => ({ id: `x${at}`, last_name: at % 2 ? '' : 'Test Entry' }));
    const links = await cluster([...customers.rows, ...added]);
    const found = byId(links);
    expect(added.map(({ id }) => found[id])).toEqual(
      added.map(({ id }, at) => (at % 2 ? `${id} unique` : 'x0 review')),
    );
    const others = { ...links, rows: links.rows.filter(({ referenceId }) => referenceId[0] !== 'x') };
    expect((await evaluate({ links: others, truth: truePairs(customers) })).f1).toBeGreaterThan(0.9);
  });

  test('rows that hold no key are for review, unless they are kept', async () => {
    const added = ['x1', 'x2', 'x3'].map((id) => ({ id, city: 'Nowhere' }));
    const statuses = async (keep?) => {
      const found = byId(await cluster([...customers.rows, ...added], { keep }));
      return added.map(({ id }) => found[id]);
    };
    expect(await statuses()).toEqual(['x1 review', 'x1 review', 'x1 review']);
    expect(
      await statuses([
        ['x1', 'x2'],
        ['x2', 'x3'],
      ]),
    ).toEqual(['x1 linked', 'x1 linked', 'x1 linked']);
  });

  test('variants of products are for review, and not linked', async () => {
    const brands = customerFile(range(0, 40), 1).rows.map((row) => row.first_name + row.last_name);
    const rows = brands.flatMap((brand, at) =>
      [10, 20, 30].map((size) => ({ id: `${at}-${size}`, product: `${brand} steel kettle with lid, ${size} cl` })),
    );
    const { summary } = await cluster(rows);
    expect(summary.doubtful).toBeGreaterThan(60);
    expect(summary.statuses.linked).toBeUndefined();
  });

  test('a chain of rows, each like the next, is taken apart', async () => {
    const words = customerFile(range(0, 130), 1).rows.map((row) => row.first_name + row.last_name);
    const chain = range(0, 100).map((at) => ({ id: at, text: words.slice(at, at + 30).join(' ') }));
    const { largest, outOfScale } = (await cluster(chain)).summary;
    expect(largest).toBeLessThan(20);
    expect(outOfScale).toBeGreaterThan(80);
  });

  test('no cluster holds two rows that a rule or an exclusion keeps apart, and equal rows are otherwise joined', async () => {
    const row = fc.record({
      name: fc.constantFrom('Tavi Orlund', 'TAVI ORLUND', 'Tavi Orlunde', 'Mirel Quast', ''),
      x: fc.integer({ min: 0, max: 3 }),
    });
    const pair = fc.tuple(fc.nat(11), fc.nat(11));
    const model: Model = {
      fields: [{ column: 'name', compare: 'text' }],
      rules: [{ rule: 'between', column: 'x', min: 'least', mutual: false }],
    };
    let joined = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 12, maxLength: 12 }), fc.array(pair), async (drawn, barred) => {
        const rows = drawn.map((cells, id) => ({ id, ...cells, least: cells.x - 1 }));
        const exclusions = barred.map((ids) => ids.map(String));
        const found = (await cluster(rows, { model, exclusions })).rows;
        const clusterOf = (id: number) => found.find(({ referenceId }) => referenceId === String(id))!.clusterId;
        const areApart = (a, b) =>
          Math.abs(a.x - b.x) > 1 || barred.some(([i, j]) => (i === a.id && j === b.id) || (i === b.id && j === a.id));
        const mates = (of) => rows.filter(({ id }) => clusterOf(id) === clusterOf(of.id));
        for (const a of rows) {
          for (const b of rows.slice(0, a.id)) {
            if (clusterOf(a.id) === clusterOf(b.id)) expect(areApart(a, b), `${joined++}`).toBe(false);
            else if (a.name !== '' && a.name === b.name)
              expect(mates(a).some((one) => mates(b).some((other) => areApart(one, other)))).toBe(true);
          }
        }
      }),
      { seed: 1, numRuns: 25 },
    );
    expect(joined).toBeGreaterThan(50);
  });

  test('kept pairs are joined, unless together they join what is excluded', async () => {
    const left = people('10:Tavi Orlund', '9:Mirel Quast', '11:Senna Dray');
    const keep = [
      ['10', '9'],
      ['9', '11'],
    ];
    expect(byId(await cluster(left, { keep }))).toEqual({ 9: '9 linked', 10: '9 linked', 11: '9 linked' });
    expect(await refusal({ left, keep, exclusions: [['10', '11']] })).toMatchObject({ code: 'kept-link-barred' });
  });

  test('is measured by pairs, with chains of true pairs closed', async () => {
    const links = file('c.csv', 'reference_id,cluster_id,status\na,a,linked\nb,a,linked\nc,c,linked\nd,c,linked\n');
    expect(
      await evaluate({
        links,
        truth: [
          ['a', 'b'],
          ['c', 'b'],
        ],
      }),
    ).toMatchObject({ pairs: 3, linked: 2, found: 1, f1: 0.4 });
  });
});

describe('with an earlier file', () => {
  test('returning customers keep their names through three renumbered months', async () => {
    const months: any[] = [];
    for (const month of [0, 1, 2]) {
      const today = customerFile(withDuplicates(range(60 * month, 60 * month + 300), 0.2, month), month);
      const [earlier, clusters] = months.at(-1) ?? [];
      const { rows } = await cluster(today.rows, { previous: earlier && { rows: earlier.rows, clusters } });
      const used = new Set(months.flatMap(([, old]) => old.map(({ clusterId }) => clusterId)));
      expect(rows.filter(({ status, clusterId }) => status === 'new' && used.has(clusterId))).toEqual([]);
      months.push([today, rows]);
      if (earlier) expect(shareKeepingName(months[month - 1], months[month])).toBeGreaterThan(0.95);
    }
  });

  const rows = people('1:Tavi Orlund', '2:Tavi Orlund', '3:Mirel Quast', '4:Senna Dray');
  const clusters = file('old.csv', 'reference_id,cluster_id\n1,10\n2,9\n3,3\n4,3\n');

  test('a merge keeps the least name, corrections stand, and a new cluster takes no old name', async () => {
    const names = ['Tavi Orlund', 'Senna Dray', 'Bram Yelland'];
    const under = async (ids: string) =>
      Object.values(
        byId(await cluster(people(...names.map((name, at) => `${ids[at]}:${name}`)), { previous: { rows, clusters } })),
      );
    expect(await under('123')).toEqual(['9 merged', '3 known', '3~2 new']);
    expect(await under('abc')).toEqual(['9 merged', '3 known', 'c new']);
  });

  test('the clusters may come from a workbook', async () => {
    const book = { name: 'old.xlsx', bytes: await buffer(exportLinks({ left: rows, format: 'xlsx' })) };
    expect([...(await readTable(book, {})).columns.keys()]).toEqual([
      'reference_id',
      'cluster_id',
      'status',
      'near_cluster_id',
      'name',
      'email',
    ]);
    expect(byId(await cluster(people('a:Tavi Orlund'), { previous: { rows, clusters: book } }))).toEqual({
      a: '1 known',
    });
  });

  test.each([
    ['previous-differs', { previous: { rows: people('7:Odran Felisk'), clusters } }],
    ['previous-differs', { previous: { rows: [{ id: 1, colour: 'red' }], clusters } }],
    ['previous-differs', { previous: { rows: rows.slice(1), clusters } }],
    [
      'previous-differs',
      { previous: { rows: rows.map(({ email, ...row }) => ({ ...row, contact: email })), clusters } },
    ],
    ['bad-argument', { previous: { rows, clusters: { kind: 'clusters' } } }],
    ['not-links', { previous: { rows, clusters: file('old.csv', 'id,name\n1,a\n') } }],
    ['bad-argument', { right: rows, previous: { rows, clusters } }],
  ])('a wrong one is refused as %s', async (code, options) => {
    expect(await refusal({ left: rows, ...options })).toMatchObject({ code });
  });
});
