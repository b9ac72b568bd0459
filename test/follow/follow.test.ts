import { execFile } from 'node:child_process';
import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import copyStreams from 'pg-copy-streams';
import { describe, expect, onTestFinished, test } from 'vitest';
import { open } from '../../src/index.js';
import { listDueDomains, markGroupsDue } from '../../src/store/schedule/due-groups.js';
import { describeOnPostgres } from '../support/databases.js';
import { postgresProgram } from '../support/postgres.js';
import { applicationsIn, MODEL, USERS } from './application.js';

const TAGS = `${USERS}
  create table tags (user_id bigint, tag text);
  create view profiles as select id, city, age, array(select tag from tags where user_id = id order by 1) as tags
    from users where age < 60;`;
const WATCHED = { id: 'id', watch: ['users:id', 'tags:user_id'] };
const LIKES = `${USERS} create table likes (one integer, other integer); insert into likes values (1, 3);`;

describeOnPostgres('following', (databases) => {
  const applications = applicationsIn(databases);

  describe('a table', () => {
    test('copies its rows, and keeps up with every kind of write', async () => {
      const app = await applications.create(`${USERS}
        create table cities (name text primary key); insert into cities values ('Oslo'), ('Lima');
        alter table users add foreign key (city) references cities on update cascade on delete cascade,
          add email text unique;`);
      expect(await app.follow('users')).toMatchObject({ rows: 8, columns: ['city', 'age', 'email'], problems: [] });
      await app.expectNodesEqual('users');

      for (const [write, idsAtOnce] of [
        ['update users set age = 50 where id < 4', '1 2 3 4 5 6 7 8'],
        ['update users set id = 9 where id = 8', '1 2 3 4 5 6 7 9'],
        ['update users set id = 3 - id where id < 3', '1 2 3 4 5 6 7 9'],
        [`insert into users values (8, 'Oslo', 1, 'a@example.org')`, '1 2 3 4 5 6 7 8 9'],
        [
          `insert into users values (0, 'Lima', 2, 'a@example.org') on conflict (email) do update set id = 0`,
          '0 1 2 3 4 5 6 7 9',
        ],
        [
          `merge into users using (values (0), (8)) given (n) on id = n
           when matched then delete when not matched then insert values (n, 'Lima')`,
          '1 2 3 4 5 6 7 8 9',
        ],
        ['begin; delete from users; rollback', '1 2 3 4 5 6 7 8 9'],
        [`update cities set name = 'Pune' where name = 'Oslo'`, '1 2 3 4 5 6 7 8 9'],
        [`delete from cities where name = 'Lima'`, '1 4 6 9'],
        ['truncate cities cascade', ''],
      ]) {
        await app.sql(write);
        expect(await app.ids(), write).toBe(idsAtOnce);
        await app.expectFollowed('users');
      }
      await finished(app.client.query(copyStreams.from('copy users (id, age) from stdin')).end('1\t30\n2\t31\n'));
      await app.expectNodesEqual('users');
      await app.group.cycle();
      expect(await app.group.lists()).toEqual(await app.group.bruteForce());
    });

    test('an update alone is pending, makes the group due, and queues each key once', async () => {
      const app = await applications.create(USERS);
      await app.follow('users');
      await app.group.cycle();
      await app.sql('update users set age = age + 1 where id < 4');
      expect(await app.group.library().status()).toMatchObject({ pendingChanges: 3, fresh: false });
      await markGroupsDue(app.store.database);
      expect(await app.group.sql('select due from matchloom.schedules where group_id = $1')).toEqual([{ due: true }]);
      expect(await listDueDomains(app.store.database, { breakerFailures: 3, breakerPause: 1 })).toHaveLength(1);
      expect(await app.group.cycle()).toMatchObject({ kind: 'incremental', nodesChanged: 3 });
    });

    test("takes any names, and minds no setting of the writer's session", async () => {
      const [table, id] = ['"Odd; $$ ""name"" \\ %s"', `it's $$ %I`];
      const app = await applications.create(`
        create table ${table} ("${id}" char(4) primary key, r text, seen timestamptz, "F" float8);
        create table serials (n serial); insert into ${table} values ('a"{,', 'x', now(), 0.1)`);
      await app.follow(table, { id });
      await app.sql(`set timezone = 'Asia/Tokyo'; set extra_float_digits = -5; insert into serials default values;
        insert into ${table} values ('NULL', 'y', '2024-01-01 00:00Z', 0.123456789012345), ('b', null, null, null)`);
      expect(await app.sql('select lastval()::integer')).toEqual([{ lastval: 1 }]);
      await app.sql(`set timezone = 'UTC'; reset extra_float_digits; delete from ${table} where r = 'x'`);
      await app.expectNodesEqual(table, id);
    });

    test('goes on through renames, and new, changed and dropped columns', async () => {
      const app = await applications.create(USERS);
      await app.follow('users');
      await app.sql(`alter table users add note text default 'hello'`);
      expect(await app.group.library().status()).toMatchObject({ fresh: false });
      await app.expectFollowed('users');

      await app.sql(`alter table users rename id to key; alter table users rename to members;
        alter table members drop note, alter key type bigint; delete from members where key = 1`);
      expect(await app.ids()).toBe('2 3 4 5 6 7 8');
      await app.expectFollowed('members', 'key');
      expect(await app.problems()).toEqual([]);

      await app.sql('alter table members rename age to years');
      await app.expectFollowed('members', 'key');
      expect(await app.problems()).toMatchObject([{ code: 'column-lacking', message: expect.stringMatching(/"age"/) }]);

      await app.sql('alter table members drop key; update members set years = 1; insert into members default values');
      expect((await app.group.cycle()).notes).toMatchObject([{ code: 'follow-broken' }]);
      expect(await app.ids()).toBe('2 3 4 5 6 7 8');
      expect((await app.problems())[0].message).toContain('has lost its column "id"');
      await app.sql('alter table members add id serial');
      await app.expectFollowed('members');
    });

    test('a full cycle gives triggers to a table that was put in place of the old', async () => {
      const app = await applications.create(USERS);
      await app.follow('users');
      await app.sql('drop table users');
      expect(await app.problemCodes()).toEqual(['follow-broken']);
      await app.sql(USERS.replace('1, 8', '5, 9'));
      expect(await app.problemCodes()).toEqual(['triggers-missing']);
      await app.group.cycle({ full: true });
      await app.sql('delete from users where id = 9');
      expect([await app.ids(), await app.problems()]).toEqual(['5 6 7 8', []]);
    });

    test('takes in writes that fired no trigger', async () => {
      const app = await applications.create(USERS);
      await app.follow('users');
      await app.sql('alter table users disable trigger user; delete from users where id = 1');
      expect(await app.problemCodes()).toEqual(['triggers-disabled']);
      await app.sql('alter table users enable trigger user');
      await app.expectFollowed('users');

      const unseen = `set session_replication_role = replica; update ${app.schema}.users set age = 1, id = id + 1`;
      await databases.server().asSuperuser(unseen, app.store.place.databaseUrl);
      await app.group.put([{ id: 'no number' }]);
      await app.group.cycle({ full: true });
      await app.expectNodesEqual('users');
    });

    test('follows its partitions, new and detached ones too', async () => {
      const app = await applications.create(`
        create table users (id integer primary key, city text, age integer) partition by range (id);
        create table low partition of users for values from (0) to (10);
        insert into users select n, 'Oslo', n from generate_series(1, 3) n`);
      await app.follow('users');
      await app.sql(`create table high partition of users for values from (10) to (20);
        insert into low values (4); insert into high values (11), (12); update users set id = 13 where id = 1;
        delete from high where id = 12`);
      expect(await app.ids()).toBe('11 13 2 3 4');
      await app.expectFollowed('users');
      await app.sql('update high set age = 7; update low set age = 8');
      await app.expectFollowed('users');
      await app.sql('alter table users rename id to key; delete from high where key = 13');
      expect(await app.ids()).toBe('11 2 3 4');

      expect(await app.problemCodes()).toEqual(['triggers-missing']);
      await app.group.cycle({ full: true });
      await app.sql('truncate high');
      expect([await app.ids(), await app.problems()]).toEqual(['2 3 4', []]);
      await app.sql('alter table users detach partition low; insert into low values (5)');
      await app.expectFollowed('users', 'key');
      await app.group.library().unfollow();
      expect(await app.installed()).toEqual([]);
    });

    test('leaves out the rows that cannot be nodes, and says which', async () => {
      const app = await applications.create(`create table users (id text, about text); insert into users values ('a')`);
      await app.follow('users');
      await app.sql(`insert into users values (null), (' '), (repeat('x', 9000)), ('twin'), ('twin'), ('fine');
        insert into users values ('big', repeat('x', 1100000)); update users set about = repeat('x', 1100000) where id = 'a'`);
      await app.group.cycle();
      expect(await app.ids()).toBe('fine');
      expect((await app.problems()).map(({ message }) => message.replace(/.*? that /, ''))).toEqual([
        'have no id are not followed.',
        `have an id of over 512 bytes are not followed: "${'x'.repeat(40)}".`,
        'share their id are not followed: "twin".',
        'are over 1 MiB as JSON are not followed: "a", "big".',
      ]);
      await app.sql(`update users set about = ''; delete from users where coalesce(id, '') not in ('a', 'big')`);
      await app.expectFollowed('users');
      expect(await app.problems()).toEqual([]);
    });

    test("under a partition, puts each row on its role's side", async () => {
      const model = { ...MODEL, partition: { column: 'city', left: 'Oslo', right: 'Lima' } };
      const app = await applications.create(LIKES, model);
      await app.follow('users');
      await app.follow('likes', { pairs: ['one', 'other'], oneWay: true });
      await app.sql(`delete from users where id = 7; update users set city = 'Oslo' where id = 3;
        insert into likes values (1, 2), (4, 5)`);
      await app.group.cycle();
      expect([await app.ids('left'), await app.ids('right')]).toEqual(['2 3 4 6 8', '1 5']);
      const listOf = async (id, side) =>
        (await app.group.library().matches(id, { side })).matches.map(({ referenceId }) => referenceId).sort();
      expect([await listOf('1', 'right'), await listOf('2', 'left')]).toEqual([
        ['4', '6', '8'],
        ['1', '5'],
      ]);
      expect([await listOf('4', 'left'), await listOf('5', 'right')]).toEqual([['1'], ['3', '4', '6']]);
    });
  });

  describe('a view', () => {
    test('loses a row at once, and tells of a table that is not watched', async () => {
      const app = await applications.create(TAGS);
      await expect(app.follow('profiles')).rejects.toMatchObject({ code: 'watch-needed' });
      const { problems } = await app.follow('profiles', { id: 'id', watch: ['users:id'] });
      expect(problems).toMatchObject([{ code: 'table-unwatched', message: expect.stringMatching(/\.tags/) }]);
      expect((await app.follow('profiles', WATCHED)).problems).toEqual([]);

      await app.sql(`insert into tags values (1, 'chess'), (9999999999, 'nobody'), (null, 'nobody');
        update users set age = 70 where id = 2`);
      expect(await app.ids()).toBe('1 3 4 5 6 7 8');
      await app.expectFollowed('profiles');
      await app.sql('truncate tags');
      await app.expectFollowed('profiles');
      await app.sql(
        'drop view profiles; delete from users where id = 1; create view profiles as select id, age from users',
      );
      await app.expectFollowed('profiles');
    });

    test.each([
      ['citext', 'citext', 'Ann', 'ANN'],
      ['uuid', 'text', 'abcdef00-0000-4000-8000-000000000000', 'ABCDEF00-0000-4000-8000-000000000000'],
    ])('follows a table that spells a %s id in another way', async (type, watchedType, id, spelling) => {
      await databases
        .server()
        .asSuperuser('create extension if not exists citext', applications.store.place.databaseUrl);
      const app = await applications.create(`select set_config('search_path', current_schema || ',public', false);
        create table users (id ${type} primary key, city text); insert into users values ('${id}', 'Oslo');
        create table ages (user_id ${watchedType}, age integer); insert into ages values ('${spelling}', 30);
        create view profiles as select id, city, age from users join ages on user_id::${type} = id`);
      await app.follow('profiles', { id: 'id', watch: ['users:id', 'ages:user_id'] });
      for (const write of ['update ages set age = 31', 'delete from ages']) {
        await app.sql(write);
        await app.expectFollowed('profiles');
      }
    });

    test('may watch a table twice, or by no column, and sets a row aside that raises an error', async () => {
      const app = await applications.create(`${LIKES} create table rates (rate integer); insert into rates values (100);
        create view profiles as select id, (select rate from rates) / age as age,
          (select count(*) from likes where id in (one, other)) as city from users`);
      await app.follow('profiles', { id: 'id', watch: ['users:id', 'likes:one', 'likes:other', 'rates'] });
      for (const write of ['insert into likes values (4, 5)', 'update rates set rate = 900']) {
        await app.sql(write);
        await app.expectFollowed('profiles');
      }
      await app.sql('update users set age = id - 3');
      expect(await app.group.cycle()).toMatchObject({ nodesChanged: 7 });
      expect(await app.problems()).toMatchObject([
        { code: 'rows-not-followed', message: expect.stringMatching(/raise an error.*"3"/) },
      ]);
    });

    test('makes no serializable transaction fail that would have passed', async () => {
      const app = await applications.create(`${TAGS} create table likes (one integer, other integer)`);
      await app.follow('profiles', WATCHED);
      await app.follow('likes', { pairs: ['one', 'other'] });
      const other = await app.connect();
      const begin = 'begin isolation level serializable';
      await app.sql(`${begin}; update users set age = 1 where id = 1; insert into likes values (1, 2)`);
      await other.query(`${begin}; insert into tags values (1, 'go'); insert into likes values (2, 3)`);
      await app.sql('commit');
      await other.query('commit');
      expect(await app.pairs()).toEqual(['1 2 both', '2 3 both']);
      await app.expectFollowed('profiles');
    });
  });

  describe('pairs', () => {
    test('are barred at once, one way or both, while any row of any table holds them', async () => {
      const app = await applications.create(`${LIKES} create table blocks (like likes)`);
      await app.follow('users');
      await app.follow('likes', { pairs: ['one', 'other'], oneWay: true });
      await app.follow('blocks', { pairs: ['one', 'other'] });
      await app.group.cycle();
      const lists = async (owner, partner) =>
        (await app.group.lists()).left.some((entry: any) => entry[0] === owner && entry[1] === partner);
      expect([await lists('1', '3'), await lists('3', '1')]).toEqual([false, true]);

      await app.sql('insert into likes values (1, 3), (1, null); insert into blocks values (1, 3)');
      expect(await lists('3', '1')).toBe(false);
      await app.sql(`delete from blocks; delete from likes where ctid = (select min(ctid) from likes)`);
      expect(await app.pairs()).toEqual(['1 3 reference']);
      await app.group.exclude('5', '6');
      await app.sql('update likes set other = 2');
      expect(await app.pairs()).toEqual(['1 2 reference', '5 6 both']);
      await app.follow('likes', { pairs: ['one', 'other'], oneWay: true, side: 'right' });
      expect(await app.pairs()).toEqual(['2 1 matched', '5 6 both']);
      await app.sql('truncate likes');
      expect(await app.pairs()).toEqual(['5 6 both']);
    });

    test('are followed once, though their table and columns are renamed', async () => {
      const app = await applications.create(LIKES);
      await app.follow('likes', { pairs: ['one', 'other'] });
      await app.sql('alter table likes rename to hearts; alter table hearts rename one to giver');
      await app.follow('hearts', { pairs: ['giver', 'other'], oneWay: true });
      await app.sql('insert into hearts values (2, 4)');
      expect(await app.pairs()).toEqual(['1 3 reference', '2 4 reference']);
      expect(await app.installed()).toHaveLength(4);
    });

    test('stay barred for a node that changes sides, leaves, and comes back on the other', async () => {
      const model = { ...MODEL, topK: 8, partition: { column: 'city', left: 'Oslo', right: 'Lima' } };
      const app = await applications.create(LIKES, model);
      await app.follow('users');
      await app.follow('likes', { pairs: ['one', 'other'] });
      for (const write of [
        `update users set city = 'Oslo' where id = 3`,
        `delete from users where id in (1, 3); insert into users values (1, 'Oslo', 21), (3, 'Lima', 23)`,
      ]) {
        await app.sql(write);
        await app.group.cycle();
      }
      const { matches } = await app.group.library().matches('1');
      expect(matches.map(({ referenceId }) => referenceId)).toEqual(['5', '7']);
    });

    test('that raised an error are no problem once they can be read', async () => {
      const app = await applications.create(`${LIKES} alter table likes add days integer default 1;
        create view recent as select one, other from likes where 100 / days > 1`);
      await app.follow('recent', { pairs: ['one', 'other'], watch: ['likes:one,other'] });
      await app.sql('insert into likes values (2, 4, 0)');
      await app.group.cycle();
      expect(await app.problemCodes()).toEqual(['rows-not-followed']);
      await app.sql('update likes set days = 1');
      await app.group.cycle();
      expect([await app.problems(), await app.pairs()]).toEqual([[], ['1 3 both', '2 4 both']]);
    });

    test('stay barred when one row ends as another with the same pair begins', async () => {
      const app = await applications.create(LIKES);
      await app.follow('likes', { pairs: ['one', 'other'] });
      const other = await app.connect();
      await other.query('begin; insert into likes values (1, 3)');
      await app.sql('delete from likes');
      await app.group.cycle();
      await other.query('commit');
      expect(await app.pairs()).toEqual(['1 3 both']);
    });
  });

  describe('as a guest', () => {
    test("never fails a write for a lock on matchloom's side, and loses nothing by it", async () => {
      const app = await applications.create(USERS);
      await app.follow('users');
      await app.store.database.transaction(async (session) => {
        await session.query(`select from matchloom.nodes where reference_id = '1' for update`);
        await app.sql('delete from users where id < 3');
        expect(await app.ids()).toBe('1 3 4 5 6 7 8');
        await session.query('lock matchloom.nodes');
        await app.sql('insert into users values (9); update users set age = 1');
      });
      await app.expectFollowed('users');
    });

    test('follows a transaction whose snapshot is older than the follow', async () => {
      const app = await applications.create(USERS);
      await app.sql('begin isolation level repeatable read; select 1');
      await app.follow('users');
      await app.sql('update users set age = 1; delete from users where id = 1; commit');
      await app.expectFollowed('users');
    });

    test('lets writes through while it waits for a long transaction, and while it copies', async () => {
      const app = await applications.create(`${USERS} insert into users select generate_series(9, 2100)`);
      const [long, writes] = [await app.connect(), [] as Promise<unknown>[]];
      await long.query('begin; update users set age = 1 where id = 1');
      const onProgress = () => writes.push(app.sql('delete from users where id = (select max(id) from users)'));
      const following = app.follow('users', { id: 'id', onProgress });
      const waits = `select from pg_locks where relation = 'users'::regclass and not granted`;
      while ((await app.sql(waits)).length === 0);
      await app.sql('update users set age = 2 where id = 2');
      await long.query('commit');
      await following;
      expect(await Promise.all(writes)).toHaveLength(2);
      await app.expectFollowed('users');
    });

    test('removes just what it made, on unfollow and with its group', async () => {
      const app = await applications.create(`${LIKES}
        create trigger own before update on users for each row execute function suppress_redundant_updates_trigger()`);
      const { created } = await app.follow('users');
      expect(await app.installed()).toEqual([...created[0].triggers.toSorted(), 'own']);
      await app.follow('likes', { pairs: ['one', 'other'] });
      await app.sql('update users set age = 1');
      await app.group.library().unfollow({ relation: `${app.schema}.users` });
      await app.expectNodesEqual('users');
      expect(await app.installed()).toHaveLength(5);
      expect(await app.group.sql('select to_regproc($2), $1::uuid', created[0].function)).toMatchObject([
        { to_regproc: null },
      ]);

      // The table is busy, so its triggers outlive the group.
      await app.sql('begin; select from likes');
      await app.group.library().drop();
      await app.sql('insert into likes values (1, 2); commit');
      await expect(app.group.library().unfollow()).rejects.toMatchObject({ code: 'no-such-group' });
      expect(await app.installed()).toEqual(['own']);
    });

    test('prints SQL that does the same in a migration, with the grants that are lacking', async () => {
      const app = await applications.create(`${USERS} revoke all on users from matchloom`);
      await expect(app.follow('users')).rejects.toThrow(
        `grant select on ${app.schema}.users to matchloom; grant trigger`,
      );
      const script = await app.group.library().followSql(`${app.schema}.users`, { id: 'id' });
      expect([await app.installed(), (await app.group.library().status()).follows]).toEqual([[], []]);
      await databases.server().asSuperuser(script + script, app.store.place.databaseUrl);
      await app.expectFollowed('users');
      await app.group.library().unfollow();
      expect(await app.installed()).toEqual([]);
    });

    test('goes on in a restored copy of the database', async () => {
      const app = await applications.create(TAGS);
      await app.follow('profiles', WATCHED);
      const copy = await databases.create();
      const [from, to] = [app.store.place, copy].map(({ databaseUrl }) =>
        databaseUrl!.replace('//matchloom', '//postgres'),
      );
      const restore = `pg_dump -n matchloom -n ${app.schema} ${from} | psql -v ON_ERROR_STOP=1 ${to}`;
      await promisify(execFile)('/bin/sh', ['-c', restore], { env: { PATH: postgresProgram('') } });

      const loom = await open(copy);
      onTestFinished(() => loom.close());
      const group = loom.group(app.group.name);
      await group.cycle();
      const writes = `alter table users rename id to key; delete from users where key = 1; update users set age = 1`;
      await databases.server().asSuperuser(`set search_path = ${app.schema}; ${writes}`, copy.databaseUrl);
      expect(await group.status()).toMatchObject({ nodes: { left: 7 }, follows: [{ problems: [] }] });
      expect(await group.cycle()).toMatchObject({ nodesChanged: 8 });
    });

    test('takes a row policy or a lost right for a fault, not for deleted rows', async () => {
      const app = await applications.create(USERS);
      await app.follow('users');
      for (const change of ['alter table users enable row level security', 'revoke select on users from matchloom']) {
        await app.sql(`${change}; update users set age = age + 1; delete from users where id = 8`);
        await app.group.cycle();
        expect([await app.ids(), await app.problemCodes()]).toEqual(['1 2 3 4 5 6 7 8', ['follow-broken']]);
        await expect(app.follow('users')).rejects.toMatchObject({ code: 'cannot-follow' });
      }
      await app.sql('alter table users disable row level security; grant select on users to matchloom');
      await app.expectFollowed('users');
    });

    test('refuses what it cannot follow, and asks before it deletes most of a side', async () => {
      const app = await applications.create(`${TAGS} create materialized view frozen as select * from users;
        create table days (day date) partition by list (day); create table rest partition of days default`);
      await app.group.put(Array.from({ length: 101 }, (_, n) => ({ id: `old${n}` })));
      for (const [relation, options, words] of [
        ['nobody', { id: 'id' }, 'no table or view'],
        ['users', { id: 'key' }, 'Name one of id, city, age'],
        ['users', {}, 'as nodes or as pairs'],
        ['users', { id: 'id', oneWay: true }, 'Only pairs'],
        ['users', WATCHED, 'is no view'],
        ['frozen', { id: 'id' }, 'materialized view'],
        ['days', { id: 'day' }, 'cannot be an id'],
        ['profiles', { id: 'id', watch: ['rest'] }, 'is a part of'],
        ['users', { id: 'id' }, 'would delete 101 of the 101'],
      ] as const)
        await expect(app.follow(relation, options)).rejects.toThrow(words);
      expect(await app.installed()).toEqual([]);
      await app.follow('USERS', { id: 'ID', confirm: () => true });
      await app.expectNodesEqual('users');
      await expect(app.follow('profiles', WATCHED)).rejects.toThrow('already');
    });
  });
});
