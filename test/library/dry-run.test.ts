import { expect, onTestFinished, test } from 'vitest';
import { type Group, type ImportPreview, type Note, open } from '../../src/index.js';
import { CommandLine } from '../cli/command-line.js';
import { startServer } from '../http/test-server.js';
import { describeOnBothDatabases, describeOnPostgres, scratchDirectories } from '../support/databases.js';
import { crowd, csv, openForSuite } from './invented.js';

const FIRST = ['id,town,age', 'a,Hull,30', 'b,York,31', 'c,Ely,32'];
const LATER = ['id,town,age', 'a,Hull,30', 'b,Bath,31', 'd,Ely,40'];

const briefly = ({ changes }: ImportPreview) => changes.map((one) => `${one.change} ${one.side} ${one.referenceId}`);
const stateOf = async (group: Group) => [await group.status(), await group.nodes()];

describeOnBothDatabases('a dry run', (databases) => {
  const suite = openForSuite(databases);
  async function imported(): Promise<Group> {
    const group = suite.newGroup();
    await group.import({ left: csv(...FIRST), model: { fields: [] } });
    return group;
  }

  test('names who would join, change and leave, stores nothing, and counts as the import does', async () => {
    const group = await imported();
    const before = await stateOf(group);
    const { changes, ...counts } = await group.import({ left: csv(...LATER), replace: true, dryRun: true });
    expect(changes).toMatchObject([
      { change: 'added', referenceId: 'd', before: null, after: { town: 'Ely', age: '40' } },
      { change: 'updated', referenceId: 'b', columns: ['town'], before: { town: 'York' }, after: { town: 'Bath' } },
      { change: 'deleted', referenceId: 'c', before: { town: 'Ely' }, after: null },
    ]);
    expect(await stateOf(group)).toEqual(before);
    expect(await group.import({ left: csv(...LATER), replace: true })).toEqual(counts);
  });

  test('warns of a loss that will need confirming, and asks nobody', async () => {
    const notes: Note[] = [];
    const preview = await (
      await imported()
    ).import({
      left: csv(...FIRST.slice(0, 2)),
      replace: true,
      dryRun: true,
      confirm: () => expect.unreachable(),
      onNote: (note) => notes.push(note),
    });
    expect(briefly(preview)).toEqual(['deleted left b', 'deleted left c']);
    expect(notes.map(({ code }) => code)).toEqual(['confirmation-needed']);
  });

  test('makes no group, and names a thousand of each kind', async () => {
    const group = suite.newGroup();
    const preview = await group.import({ left: crowd(1200), dryRun: true });
    expect([preview.created, preview.added, preview.changes.length]).toEqual([true, 1200, 1000]);
    await expect(group.status()).rejects.toMatchObject({ code: 'no-such-group' });
  });

  test('shows a new role as leaving one side and joining the other', async () => {
    const group = suite.newGroup();
    const model = { fields: [], partition: { column: 'role', left: 'guest', right: 'host' } };
    await group.import({ left: csv('id,role', 'a,guest', 'b,guest', 'c,host'), model });
    const preview = await group.import({ left: csv('id,role', 'b,host'), dryRun: true });
    expect(briefly(preview)).toEqual(['added right b', 'deleted left b']);
  });

  test('renaming the sides leaves the lists fresh', async () => {
    const group = await imported();
    await group.cycle();
    const model = { fields: [], sideNames: { left: 'Members' } };
    expect(await group.setModel(model)).toMatchObject({ modelChanged: false });
    expect(await group.status()).toMatchObject({ fresh: true, model });
  });
});

const newFolder = scratchDirectories();

describeOnPostgres('a dry run', (databases) => {
  test('on the command line', async () => {
    const files = { 'first.csv': FIRST.join('\n'), 'later.csv': LATER.join('\n') };
    const cli = new CommandLine(newFolder(), await databases.create()).write(files);
    await cli.output('import club first.csv');
    const text = await cli.output('import club later.csv --replace --dry-run');
    expect(text).toMatch(/joins +left +d\n +changes +left +b +"town"\n +leaves +left +c\n/);
    expect(JSON.parse(await cli.output('import club later.csv --replace --json'))).toMatchObject({ deleted: 1 });
  });

  test('over HTTP, where replace has the same guard', async () => {
    const loom = await open(await databases.create());
    const server = await startServer(loom);
    onTestFinished(() => server.close().then(() => loom.close()));
    await loom.group('club').import({ left: csv(...FIRST), model: { fields: [] } });
    const post = async (query: string) =>
      (
        await server.send('POST', `/v1/domains/default/groups/club/nodes?${query}`, {
          body: 'id,town\na,Ely',
          type: 'text/csv',
        })
      ).json;

    expect(briefly(await post('replace=true&dryRun=true'))).toEqual([
      'updated left a',
      'deleted left b',
      'deleted left c',
    ]);
    expect(await post('replace=true')).toMatchObject({ code: 'not-confirmed' });
    expect(await post('replace=true&confirm=true')).toMatchObject({ updated: 1, deleted: 2 });
  });
});
