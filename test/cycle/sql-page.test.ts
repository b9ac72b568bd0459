import { readFileSync } from 'node:fs';
import { finished } from 'node:stream/promises';
import pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { describeOnPostgres } from '../support/databases.js';
import { people, PLAIN } from './people.js';
import { storeForSuite, TestGroup } from './test-group.js';

const page = readFileSync(new URL('../../docs/sql.md', import.meta.url), 'utf8');
const [grants, upsert, readList] = [...page.matchAll(/```sql\n([^]*?)```/g)].map((block) => block[1]);

describeOnPostgres('an application with only the grants of docs/sql.md', (databases) => {
  const store = storeForSuite(databases);
  let app: pg.Client;
  let group: TestGroup;

  beforeAll(async () => {
    const url = new URL(store.place.databaseUrl!);
    await databases.server().asSuperuser('create role app login; create schema authorization app', url.href);
    await store.database.query(grants);
    url.username = 'app';
    await (app = new pg.Client(url.href)).connect();
    group = await TestGroup.create(store, PLAIN, people(50), 'people');
    await group.cycle();
  });
  afterAll(() => app.end());

  const converges = async () => {
    await group.cycle();
    expect(await group.lists()).toEqual(await group.bruteForce());
  };

  test("runs the page's examples, and reads every public relation", async () => {
    await app.query(upsert);
    await converges();
    expect((await app.query(readList)).rows.map(({ rank }) => rank)).toEqual([1, 2, 3]);
    for (const name of ['domains', 'groups', 'cycles', 'participation_history', 'nodes']) {
      expect((await app.query(`select * from matchloom.${name}`)).rowCount).toBeGreaterThan(0);
    }
    await expect(app.query('delete from matchloom.lists')).rejects.toThrow('permission denied');
  });

  test('excludes one way, and reads the feed, as the page does', async () => {
    const [exclude, readFeed] = ['expires_at', 'position >'].map((words) =>
      page
        .split('```sql')
        .slice(1)
        .map((text) => text.split('```')[0])
        .find((sql) => sql.includes(words))!,
    );
    await expect(app.query('select matchloom.set_feed($1, true)', [group.id])).rejects.toThrow('permission denied');
    await group.library().setFeed(true);
    await group.put([
      { id: 'u42', city: 'Oslo', tags: 'x', age: 99 },
      { id: 'u17', city: 'Oslo', tags: 'x', age: 99 },
    ]);
    for (const _ of ['insert', 'update']) await app.query(exclude);
    await converges();
    const added = new Map((await app.query(readFeed)).rows.map((row) => [row.reference_id, row.added]));
    expect(added.get('u42')).toContain('u17');
    expect(added.get('u17') ?? []).not.toContain('u42');
    await app.query(upsert);
    await converges();
  });

  test("writes to its own domain's group alone, and to no group that is not there", async () => {
    await store.database.query(`with other as (insert into matchloom.domains (name) values ('other') returning id)
      insert into matchloom.groups (domain_id, name) select id, 'people' from other`);
    await app.query(upsert);
    const written = await app.query(`select group_id from matchloom.nodes where reference_id = 'u17'`);
    expect(written.rows).toEqual([{ group_id: group.id }]);
    await expect(app.query(`select matchloom.group_id('other', 'peeple')`)).rejects.toMatchObject({ code: 'P0002' });
  });

  test('changes nothing by a transaction that it rolls back', async () => {
    await group.cycle();
    await app.query('begin; delete from matchloom.nodes; rollback');
    expect((await group.cycle()).kind).toBe('idle');
  });

  test('excludes, renames, truncates and copies in', async () => {
    await app.query(`insert into matchloom.exclusions values ($1, 'n1', 'c2')`, [group.id]);
    await app.query(`update matchloom.nodes set reference_id = 'renamed' where reference_id = 'n2'`);
    await converges();
    await app.query('truncate matchloom.nodes');
    expect(await group.lists()).toEqual({ left: [], right: [] });
    const copy = app.query(copyStreams.from('copy matchloom.nodes (group_id, reference_id, metadata) from stdin'));
    await finished(copy.end(['n1', 'c2', 'c3'].map((id) => `${group.id}\t${id}\t{"city": "Oslo"}\n`).join('')));
    await converges();
    expect((await group.lists()).left).toHaveLength(4);
  });

  test.each([
    ['side_is_left_or_right', 'middle', 'a', '{}'],
    ['id_is_not_blank', 'left', ' \t', '{}'],
    ['id_is_at_most_512_bytes', 'left', 'é'.repeat(257), '{}'],
    ['metadata_is_an_object', 'left', 'a', '[]'],
    ['metadata_is_at_most_1_mib', 'left', 'a', JSON.stringify({ long: 'x'.repeat(2 ** 20) })],
  ])('is refused by %s', async (constraint, ...values) => {
    const insert = app.query('insert into matchloom.nodes values ($1, $2, $3, $4)', [group.id, ...values]);
    await expect(insert).rejects.toMatchObject({ constraint });
  });

  test('erases a node, which a role may not without that grant', async () => {
    const erase = `select matchloom.erase(matchloom.group_id('default', 'people'), 'left', 'c2') as found`;
    expect([(await app.query(erase)).rows, (await app.query(erase)).rows]).toEqual([
      [{ found: true }],
      [{ found: false }],
    ]);
    await converges();
    await store.database.query('revoke execute on function matchloom.erase from app');
    await expect(app.query(erase)).rejects.toThrow('permission denied');
  });

  test("reads one list by index, although the planner's statistics have not seen the group", async () => {
    await store.database.query('analyze');
    const large = await TestGroup.create(store, PLAIN, people(5000));
    await large.cycle();
    const { rows } = await app.query(
      `explain (analyze, buffers, format json)
       select * from matchloom.potential_matches where group_id = $1 and side = 'left' and reference_id = 'n4321'`,
      [large.id],
    );
    const { Plan } = rows[0]['QUERY PLAN'][0];
    expect(Plan['Actual Rows']).toBe(3);
    expect(Plan['Shared Hit Blocks'] + Plan['Shared Read Blocks']).toBeLessThan(60);
  });
});
