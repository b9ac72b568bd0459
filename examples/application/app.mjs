// All the code that an application needs: its own tables, and three relations of matchloom's. See docs/application.md.
//
//   node app.mjs matches ID | like ID OTHER | notify | listen | leave ID
import pg from 'pg';

const GROUP = `matchloom.group_id('default', 'members')`;

const database = new pg.Client(process.env.DATABASE_URL ?? process.env.MATCHLOOM_DATABASE_URL);

const actions = {
  async matches(id) {
    const { rows } = await database.query(
      `select u.name, u.city, m.compatibility_score as score
       from matchloom.potential_matches m join users u on u.id = m.matched_reference_id::bigint
       where m.group_id = ${GROUP} and m.side = 'left' and m.reference_id = $1 order by m.rank`,
      [id],
    );
    for (const { name, city, score } of rows) console.log(`${name}, ${city}: ${score.toFixed(2)}`);
  },

  async like(id, other) {
    await database.query('insert into likes values ($1, $2) on conflict do nothing', [id, other]);
    const back = await database.query('select from likes where (from_id, to_id) = ($1, $2)', [other, id]);
    console.log(back.rowCount > 0 ? 'They like each other.' : 'Liked.');
  },

  /** The mail and the cursor commit together, so a crash loses no mail and doubles none. */
  async notify() {
    await database.query('begin');
    const [{ position }] = (await database.query('select position from feed_cursor for update')).rows;
    const { rows } = await database.query(
      `with changes as (
         select * from matchloom.list_changes where group_id = ${GROUP} and position > $1
       ), moved as (
         update feed_cursor set position = coalesce((select max(position) from changes), $1)
       ), news as (
         select u.id, u.name, other.id as other_id, other.name as other
         from changes join users u on u.id = reference_id::bigint join users other on other.id = any (added::bigint[])
       ), mail as (
         insert into outbox select id, other_id from news
       )
       select name, other from news order by id, other_id`,
      [position],
    );
    await database.query('commit');
    for (const { name, other } of rows) console.log(`To ${name}: meet ${other}.`);
  },

  /** It reads the feed once after LISTEN, for what was published while it was away. */
  async listen() {
    let turn = Promise.resolve();
    const wake = () => (turn = turn.then(() => actions.notify()));
    database.on('notification', wake);
    await database.query('listen matchloom_lists');
    await wake();
    await new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
    await turn;
  },

  async leave(id) {
    await database.query('begin');
    await database.query('delete from users where id = $1', [id]);
    await database.query(`select matchloom.erase(${GROUP}, 'left', $1)`, [id]);
    await database.query('commit');
  },
};

const [action, ...ids] = process.argv.slice(2);
if (Object.hasOwn(actions, action)) {
  await database.connect();
  await actions[action](...ids).finally(() => database.end());
} else {
  console.error(`Name an action: ${Object.keys(actions).join(', ')}.`);
  process.exitCode = 2;
}
