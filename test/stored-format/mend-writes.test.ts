// The rows are those that version 0.1.0 stored after the writes that each comment names.
import { expect, onTestFinished, test } from 'vitest';
import { resolveSettings } from '../../src/core/settings.js';
import { open } from '../../src/index.js';
import { Database } from '../../src/store/connection/database.js';
import { ServerDriver } from '../../src/store/connection/server/driver.js';
import { all, idsOf } from '../library/invented.js';
import { describeOnPostgres } from '../support/databases.js';
import { readFixture } from './restore.js';

const PARTITION = '{"fields": [], "partition": {"column": "role", "left": "mentee", "right": "mentor"}}';

const FAULTS = `
  insert into matchloom.groups (id, domain_id, name, model, has_right_file)
  select md5(name)::uuid, (select id from matchloom.domains where name = 'default'), name, '${PARTITION}', true
  from unnest('{roles,numbered}'::text[]) name;
  insert into matchloom.nodes
  select md5(name)::uuid, side, id, jsonb_build_object('role', role), now() + day * interval '1 day' from (values
    -- One import, in which one person has both roles.
    ('roles', 'left', 'ann', 'mentee', 0), ('roles', 'left', 'bo', 'mentee', 0), ('roles', 'left', 'both', 'mentee', 0),
    ('roles', 'right', 'xu', 'mentor', 0), ('roles', 'right', 'yan', 'mentor', 0), ('roles', 'right', 'both', 'mentor', 0),
    -- A change of role; then a mentor and a guest, each written alone.
    ('roles', 'right', 'bo', 'mentor', 1), ('roles', 'left', 'zed', 'Mentor', 2), ('roles', 'left', 'guest', 'staff', 2),
    -- Sides that are both numbered from 1, and a later row.
    ('numbered', 'left', '1', 'mentee', 0), ('numbered', 'left', '2', 'mentee', 0), ('numbered', 'right', '1', 'mentor', 0),
    ('numbered', 'right', '2', 'mentor', 1)
  ) nodes (name, side, id, role, day);
  update matchloom.group_states set bipartite = true where group_id = md5('roles')::uuid;
  -- Exclusions with the right side first, and in other capitals.
  insert into matchloom.exclusions values (md5('roles')::uuid, 'xu', 'ann'), (md5('roles')::uuid, 'Both', 'YAN')`;

describeOnPostgres('an upgrade from version 0.1.0', (databases) => {
  test('puts nodes on the side of their role, and makes exclusions bar those whom they name', async () => {
    const place = await databases.create();
    const database = new Database(new ServerDriver(place.databaseUrl!, resolveSettings(place, {})));
    await database.query(`${readFixture('0.1.0', 'dump.sql')}\nreset all; ${FAULTS}`);
    await database.close();
    const loom = await open(place);
    onTestFinished(() => loom.close());

    const partnersIn = async (name: string) => {
      await loom.group(name).cycle();
      return (await all(loom.group(name).export())).map(
        (list) => `${list.referenceId}: ${idsOf(list.matches).sort().join(' ')}`,
      );
    };
    expect(await partnersIn('roles')).toEqual(['ann: bo both yan zed', 'both: bo both xu zed']);
    expect(await partnersIn('numbered')).toEqual(['1: 1 2', '2: 1 2']);
    expect((await loom.group('roles').getNode('guest')).metadata).toEqual({ role: 'staff' });
  });
});
