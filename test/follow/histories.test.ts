// Seeded histories of overlapping transactions under a view. HISTORIES=200 runs more of them.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PLAIN } from '../cycle/people.js';
import { describeOnPostgres } from '../support/databases.js';
import { applicationsIn, USERS } from './application.js';

const HISTORIES = Number(process.env.HISTORIES ?? 4);
const SESSIONS = 3;

// No foreign key joins the tables, so nothing makes two writers of one profile take turns.
const TABLES = `${USERS}
  create table tags (user_id integer, tag text);
  create table met (one integer, other integer);
  create view profiles as
    select id, city, age, string_agg(distinct tag, '|' order by tag) as tags
    from users left join tags on user_id = id where age < 45 group by id, city, age having bool_and(tag is distinct from 'e');`;

const id = fc.noBias(fc.integer({ min: 1, max: 9 }));
const write = fc
  .tuple(fc.noBias(fc.nat(13)), id, id, fc.constantFrom('a', 'b', 'c', 'e'))
  .map(
    ([kind, one, other, tag]) =>
      [
        `insert into users values (${one}, 'Pune', ${20 + other})`,
        `insert into users values (${one}, 'Oslo', ${30 + other})`,
        `update users set age = ${20 + 3 * other} where id = ${one}`,
        `update users set age = ${20 + other}, city = 'Lima' where id in (${one}, ${other})`,
        `update users set id = ${one + other} - id where id in (${one}, ${other})`,
        `delete from users where id = ${one}`,
        `insert into tags values (${one}, '${tag}')`,
        `insert into tags values (${one}, '${tag}'), (${other}, 'd')`,
        `update tags set user_id = ${other} where user_id = ${one}`,
        `delete from tags where user_id = ${one}`,
        `delete from tags where tag = '${tag}'`,
        `insert into met values (${one}, ${1 + (other % 2)})`,
        `insert into met values (${one}, ${1 + (other % 2)})`,
        `delete from met where one = ${one} or one = ${other}`,
      ][kind],
  );
const step = fc.record({
  session: fc.noBias(fc.nat(SESSIONS - 1)),
  isolation: fc.constantFrom('read committed', 'read committed', 'repeatable read'),
  action: fc.oneof(
    { weight: 12, arbitrary: write },
    { weight: 4, arbitrary: fc.constant('commit') },
    { weight: 1, arbitrary: fc.constant('rollback') },
    { weight: 2, arbitrary: fc.constant('cycle') },
  ),
});

describeOnPostgres('overlapping transactions', (databases) => {
  const applications = applicationsIn(databases);

  test.each(Array.from({ length: HISTORIES }, (_, n) => n + 1))(
    'leave the group equal to the view, and its lists equal to a rebuild: seed %i',
    async (seed) => {
      const app = await applications.create(TABLES, PLAIN);
      await app.follow('profiles', { id: 'id', watch: ['users:id', 'tags:user_id'] });
      await app.follow('met', { pairs: ['one', 'other'] });
      const sessions = await Promise.all(Array.from({ length: SESSIONS }, () => app.connect()));
      const [open, parts] = [new Set<number>(), app.group.parts({ threads: 1 })];
      let cyclesAmidWrites = 0;

      for (const { session, isolation, action } of fc.sample(step, { seed, numRuns: 90 })) {
        const client = sessions[session];
        if (action === 'cycle') {
          await app.group.cycle({}, parts);
          if (open.size > 1) cyclesAmidWrites++;
        } else if (action === 'commit' || action === 'rollback') {
          if (open.delete(session)) await client.query(action);
        } else {
          if (!open.has(session)) await client.query(`begin isolation level ${isolation}; set local lock_timeout = 1`);
          open.add(session);
          // The application's own conflicts undo the statement. An error that came through a trigger has a context.
          await client.query(`savepoint step; ${action}`).catch((error) => {
            expect(`${error.code} ${error.where}`).toMatch(/^(55P03|40001|23505) (?![^]*matchloom)/);
            return client.query('rollback to step');
          });
        }
      }
      for (const session of open) await sessions[session].query('commit');

      expect(cyclesAmidWrites).toBeGreaterThan(0);
      await app.group.cycle({}, parts);
      await app.expectNodesEqual('profiles');
      const met = await app.sql(`select distinct concat_ws(' ', one, other, 'both') as pair from met order by 1`);
      expect(await app.pairs()).toEqual(met.map(({ pair }) => pair));
      expect(await app.group.lists()).toEqual(await (await app.group.rebuilt()).lists());
      expect(await app.group.lists()).toEqual(await app.group.bruteForce());
    },
  );
});
