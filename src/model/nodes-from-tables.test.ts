import { describe, expect, test } from 'vitest';
import { LimitError } from '../core/errors.js';
import { readTable } from '../files/read/read-table.js';
import { nodesFromTables } from './nodes-from-tables.js';

const table = (lines, name = 'people.csv') => readTable({ name, bytes: Buffer.from(lines.join('\n')) }, {});

async function load(lines, model = {}, name?) {
  const notes: string[] = [];
  const result = nodesFromTables({ left: await table(lines, name) }, model, ({ message }) => notes.push(message));
  return { ...result, ids: result.nodes.left.ids, notes: notes.join('\n') };
}

describe('the id column', () => {
  test.each([
    ['ID', ['ID,host_id', '7,1', '8,2']],
    ['id', ['ID,id', '7,1', '8,2']],
    ['Customer ID', ['agent_id,Customer ID', '1,7', '2,8']],
    ['listingId', ['host_id,listingId', '1,7', '1,8']],
    ['username', ['city,username', 'York,wren', 'Leeds,ibis']],
    [undefined, ['paid,name', '1,wren', '2,ibis']],
    [undefined, [',city', '0,York', '1,Leeds']],
  ])('is %j in %j', async (column, lines) => {
    expect((await load(lines)).parts[0].idColumn).toBe(column);
  });

  test('is the one named as the file is', async () => {
    expect((await load(['firm_id,job_id', '1,7', '2,8'], {}, 'in/jobs.csv')).ids).toEqual(['7', '8']);
  });

  test('is not one that the model uses', async () => {
    const { ids } = await load(['team_id,size', '7,1', '8,2'], { rules: [{ rule: 'different', column: 'team_id' }] });
    expect(ids).toEqual(['1', '2']);
  });

  test('may be named in any letter case, and a wrong name gets a suggestion', async () => {
    expect((await load(['Email,id', 'a,1'], { id: 'email' })).ids).toEqual(['a']);
    await expect(load(['email,id', 'a,1'], { id: 'emial' })).rejects.toThrow('Did you mean "email"?');
  });

  test('that a duplicate spoils is still the id, unless it may point at something else', async () => {
    const rows = Array.from({ length: 12 }, (_, row) => `u${row % 11},${30 + row}`);
    await expect(load(['user_id,age', ...rows])).rejects.toMatchObject({ code: 'duplicate-id' });
    expect((await load(['host_id,age', ...rows])).notes).toMatch(/"host_id" looks like the id.*lines 2 and 13/);
  });
});

describe('ids', () => {
  test('are trimmed text: never numbers, never blank spellings', async () => {
    const { ids } = await load(['id,x', '9007199254740993,a', '9007199254740992,a', '007,a', ' 7 ,a', 'NA,a']);
    expect(ids).toEqual(['9007199254740993', '9007199254740992', '007', '7', 'NA']);
  });

  test.each([
    [['id,x', 'a,1', 'b,1', 'a ,2'], 'lines 2 and 4 both have the id "a", with different values in "x"'],
    [['id,x', 'a,1', 'a,2'], 'lines 2 and 3'],
    [['id,x', ',1', 'b,1', ' ,2'], 'is blank on lines 2, 4'],
    [['id,x', 'a,1', 'b\0,1'], 'line 3 holds a NUL'],
    [['id,x'], 'people.csv is empty'],
  ])('%j is refused', async (lines, message) => {
    await expect(load(lines)).rejects.toThrow(message);
  });

  test('are one whether JSON has them as a number or as text', async () => {
    await expect(load(['{"id":7,"x":"a"}', '{"id":"7","x":"b"}'], {}, 'a.jsonl')).rejects.toThrow(
      'both have the id "7"',
    );
  });

  test('are limited in bytes', async () => {
    expect((await load(['id,x', `${'é'.repeat(256)},a`])).ids).toHaveLength(1);
    await expect(load(['id,x', `${'é'.repeat(257)},a`])).rejects.toThrow(LimitError);
  });
});

describe('a repeated row', () => {
  test('counts once, row numbers aside', async () => {
    const { nodes, notes } = await load([',id,tree', '0,a,oak', '1,a,oak ', '2,b,elm']);
    expect(nodes.left.ids).toEqual(['a', 'b']);
    expect(nodes.left.cellsOf(1).get('tree')).toBe('elm');
    expect(notes).toContain('1 row repeats an earlier one. It counts once, so line 3 is skipped.');
  });

  test('is a node of its own where there is no id column', async () => {
    const { ids, notes } = await load(['index,tree', '1,oak', '2,oak', '3,elm']);
    expect(ids).toEqual(['1', '2', '3']);
    expect(notes).toContain('1 row repeats');
  });
});

test('columns are taken over, not copied, and the id is not among them', async () => {
  const left = await table(['id,tree', 'a,oak']);
  const { nodes } = nodesFromTables({ left }, {}, () => {});
  expect([...nodes.left.columns.keys()]).toEqual(['tree']);
  expect(nodes.left.columns.get('tree')).toBe(left.columns.get('tree'));
});

test('a right file with only a header gives a warning', async () => {
  const notes: unknown[] = [];
  const tables = { left: await table(['id,x', 'a,1']), right: await table(['id,x'], 'jobs.csv') };
  expect(nodesFromTables(tables, {}, (note) => notes.push(note)).sides).toEqual(['left', 'right']);
  expect(notes).toMatchObject([{ level: 'warning', code: 'empty-side' }]);
});

describe('a partition', () => {
  const model = { partition: { column: 'role', left: 'mentee', right: 'mentor' } };

  test('lets an id stand on both sides, and counts the other rows', async () => {
    const { nodes, notes } = await load(['id,Role,x', 'a,Mentee,1', 'a, mentor,2', 'b,mentee,3', ',admin,4'], model);
    expect([nodes.left.ids, nodes.right.ids]).toEqual([['a', 'b'], ['a']]);
    expect(nodes.right.cellsOf(0).get('x')).toBe('2');
    expect(notes).toMatch(/left out 1 row .* "admin"/);
  });

  test('that fits no row names the values that there are', async () => {
    await expect(load(['id,role', 'a,pupil'], model)).rejects.toThrow('such as "pupil"');
  });
});
