// What one tenant may do that could stop the others. The scenario `neighbours` and test/http/neighbours.test.ts share it.
import { once, setMaxListeners } from 'node:events';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import { MODEL, people, times } from './tenant.mjs';

const MARKS = `a${'\u0301\u0316'.repeat(50_000)}`;
const CSV = { type: 'text/csv' };
const NODE = { metadata: { city: 'c1', age: 30 } };

/**
 * `prepare(tenant, {databaseUrl, scale})` makes what it needs, and gives the act. An act gives the answers that it got,
 * whose statuses must be among `gets`. One that holds on to something lets go when its signal aborts.
 */
export const MISBEHAVIOURS = [
  {
    name: 'ten paused downloads',
    gets: [200, 429, 503],
    prepare: async (tenant) => {
      // Long ids make a file that no socket's buffer holds.
      const rows = people(1000).map((row) => ({ ...row, id: row.id.padEnd(200, '-') }));
      await tenant.makeGroup('downloaded', { ...MODEL, topK: 100 }, rows);
      await tenant.cycle('downloaded');
      return (signal) => {
        setMaxListeners(0, signal);
        return untilAborted(
          signal,
          times(10, () => tenant.open('GET', 'downloaded/export', undefined, { signal })),
        );
      };
    },
  },
  {
    name: 'a dozen writes that wait for one lock',
    gets: [200, 201, 503],
    prepare: async (tenant, { databaseUrl }) => {
      await tenant.makeGroup('locked', MODEL, people(20));
      return (signal) =>
        withClient(databaseUrl, async (client) => {
          await client.query(`begin; select from matchloom.groups where name = 'locked' for update`);
          const writes = times(12, (n) => tenant.send('PUT', `locked/nodes/n${n}`, NODE));
          if (!signal.aborted) await once(signal, 'abort');
          await client.query('rollback');
          return Promise.all(writes);
        });
    },
  },
  {
    name: '100,000 stacked marks in a value and a header',
    gets: [200, 201, 400],
    prepare: async (tenant) => {
      await tenant.makeGroup(
        'marked',
        { ...MODEL, fields: [...MODEL.fields, { column: 'city', compare: 'text' }] },
        people(20),
      );
      await tenant.cycle('marked');
      const table = Buffer.from(`id,city,age,${MARKS}\nn1,${MARKS},30,x\nn2,c1,31,y\n`);
      return async () => [
        await tenant.send('PUT', 'marked/nodes/n0', { metadata: { city: MARKS, [MARKS]: 1 } }),
        await tenant.send('POST', 'marked/search?explain=true', { metadata: { city: MARKS, [MARKS]: 1 } }),
        await tenant.send('POST', 'marked/nodes', table, CSV),
        await inspect(tenant, formOf('marked.csv', table)),
      ];
    },
  },
  {
    name: 'a preview of 200 text fields',
    gets: [200],
    prepare: async (tenant, { scale }) => {
      const rows = people(5000 * scale).map((row, n) => ({
        ...row,
        about: times(12, (word) => `w${(n * word) % 997}`).join(' '),
      }));
      await tenant.makeGroup('previewed', MODEL, rows);
      await tenant.cycle('previewed');
      const model = { fields: times(200, (n) => ({ column: 'about', compare: 'text', weight: n + 1 })) };
      return async () => [await tenant.send('POST', 'previewed/preview?id=n1', { model }, { under: 'console' })];
    },
  },
  {
    name: 'a search with 20,000 changes pending',
    gets: [200],
    prepare: async (tenant) => {
      await tenant.makeGroup('changed', MODEL, people(100));
      await tenant.cycle('changed');
      await tenant.ask('POST', 'changed/nodes', people(20_000, 1));
      return async () => [await tenant.send('POST', 'changed/search', NODE)];
    },
  },
  {
    name: 'a search before the first cycle',
    gets: [200],
    prepare: async (tenant) => {
      await tenant.makeGroup('new', {}, people(20_000));
      return async () => [await tenant.send('POST', 'new/search', NODE)];
    },
  },
  nodeThenCycle('a node with 2,000 columns', 'wide', MODEL, () => Object.fromEntries(times(2000, (n) => [`c${n}`, n]))),
  nodeThenCycle('updates of a column that is not read', 'seen', MODEL, () => ({
    ...NODE.metadata,
    last_seen: Date.now(),
  })),
  nodeThenCycle(
    'a vector of 100,000 numbers among blanks',
    'vector',
    { ...MODEL, fields: [...MODEL.fields, { column: 'v', compare: 'vector' }] },
    () => ({ v: times(100_000, (n) => n % 9) }),
    // Every row would take as much as that one, so the cycle may refuse the group.
    { mayFail: true },
  ),
  {
    name: 'uploads that unpack to 630 MB, three at once',
    gets: [200, 413],
    prepare: async (tenant) => {
      await tenant.makeGroup('unpacked', MODEL);
      const packed = packedTable();
      const form = formOf('packed.csv.gz', packed);
      return () =>
        Promise.all([...times(2, () => tenant.send('POST', 'unpacked/nodes', packed, CSV)), inspect(tenant, form)]);
    },
  },
  {
    name: 'a page of 1,000 large nodes',
    gets: [200],
    prepare: async (tenant, { databaseUrl, scale }) => {
      await tenant.makeGroup('large', MODEL);
      const insert = `insert into matchloom.nodes (group_id, reference_id, metadata)
        select id, 'n' || n, jsonb_build_object('about', repeat('x', ${600_000 * scale}))
        from matchloom.groups, generate_series(1, 1000) n where name = 'large'`;
      await withClient(databaseUrl, (client) => client.query(insert));
      return async () => [await tenant.send('GET', 'large/nodes?limit=1000')];
    },
  },
  {
    name: 'large bodies',
    gets: [200, 400, 413],
    prepare: async (tenant, { scale }) => {
      await tenant.makeGroup('bulk', MODEL);
      const rows = people(100_000 * scale).map((row) => ({ ...row, about: row.id.padEnd(300, ' and so on') }));
      const table = Buffer.from(['id,city,age,about', ...rows.map((row) => Object.values(row).join())].join('\n'));
      const json = (value) => Buffer.from(JSON.stringify(value));
      const form = formOf('bulk.csv', table);
      const calls = [
        ['POST', 'bulk/nodes', table, CSV],
        ['POST', 'bulk/nodes', json(rows.map(({ id, ...metadata }) => ({ referenceId: id, metadata })))],
        ['POST', 'bulk/exclusions', json({ pairs: times(50_000, (n) => [`n${n}`, 'n1']) })],
        ['PUT', 'bulk/nodes/n0', json({ metadata: { numbers: times(3_000_000, () => 1) } })],
      ];
      return async () => {
        const answers = [await inspect(tenant, form)];
        for (const call of calls) answers.push(await tenant.send(...call));
        return answers;
      };
    },
  },
];

function nodeThenCycle(name, group, model, metadata, { mayFail } = {}) {
  return {
    name,
    gets: [200, 201, 400, 413],
    prepare: async (tenant, { scale }) => {
      await tenant.makeGroup(
        group,
        model,
        people(5000 * scale).map((row) => ({ ...row, v: null })),
      );
      await tenant.cycle(group);
      return async () => {
        const answer = await tenant.send('PUT', `${group}/nodes/odd`, { metadata: metadata() });
        await tenant.cycle(group, { mayFail });
        return [answer];
      };
    },
  };
}

/** The statuses of the responses that have come by then. Their bodies are never read. */
async function untilAborted(signal, opening) {
  const answers = [];
  for (const one of opening)
    one.then(
      ({ statusCode }) => answers.push({ status: statusCode }),
      () => {},
    );
  if (!signal.aborted) await once(signal, 'abort');
  return answers;
}

async function withClient(connectionString, use) {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return use(client).finally(() => client.end());
}

function formOf(name, bytes) {
  const head = `--edge\r\nContent-Disposition: form-data; name="left"; filename="${name}"\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), bytes, Buffer.from('\r\n--edge--\r\n')]);
}

function inspect(tenant, form) {
  return tenant.send('POST', '../inspect', form, { under: 'console', type: 'multipart/form-data; boundary=edge' });
}

/** 6,300 rows of 100 kB, in about 3.7 MB: just within the ratio past which a file is refused unread. */
function packedTable() {
  const phrase = times(70, (n) => (n * 7919).toString(36).slice(-3)).join(' ');
  const rest = gzipSync(`${phrase.repeat(400).slice(0, 100_000)}\n`);
  return Buffer.concat([
    gzipSync('id,city,age,about\n'),
    ...times(6300, (n) => [gzipSync(`n${n},c1,30,${n} `), rest]).flat(),
  ]);
}
