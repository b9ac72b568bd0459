import { expect, test } from 'vitest';
import { type Group, match, type Model } from '../../src/index.js';
import { describeOnPostgres } from '../support/databases.js';
import { all, inByteOrder, openForSuite } from './invented.js';

const model: Model = {
  fields: [
    { column: 'start', compare: 'date', scale: 60 },
    { column: 'skills', compare: 'list' },
  ],
  rules: [{ rule: 'between', column: 'age', max: 'max_age' }],
};
const ROWS = [
  { id: 'a', start: '2024-03-02', skills: 'sql', age: '30', max_age: '40' },
  { id: 'b', start: '2024-02-03', skills: 'go', age: '31', max_age: '40' },
  { id: 'c', start: '2024-03-25', skills: 'sql', age: '32', max_age: '' },
];

const WAYS: [string, (group: Group, id: string, values: object) => Promise<unknown>][] = [
  ['a table', (group, id, values) => group.import({ left: [{ id, ...values }] })],
  ['a record', (group, referenceId, metadata) => group.import({ left: [{ referenceId, metadata }] })],
  ['one node', (group, id, values) => group.putNode(id, values)],
];

describeOnPostgres('the values of a write', (databases) => {
  const suite = openForSuite(databases);
  const stored = async (isFitted = true): Promise<Group> => {
    const group = suite.newGroup();
    await group.import({ left: ROWS, model });
    if (isFitted) await group.cycle();
    return group;
  };

  test.each(WAYS)('%s with a wish that cannot be read is refused, before a fit and after', async (_, write) => {
    for (const group of [await stored(false), await stored()]) {
      await expect(write(group, 'd', { age: 20, max_age: 'young' })).rejects.toMatchObject({ code: 'unreadable-wish' });
      expect((await group.status()).nodes.left).toBe(3);
    }
  });

  test.each(WAYS)(
    '%s is refused if it is ambiguous, or contradicts a spelling that an import settled',
    async (_, write) => {
      const group = await stored();
      await expect(write(group, 'd', { start: '02/03/2024' })).rejects.toMatchObject({ code: 'ambiguous-spelling' });
      const [values, settling] = [
        { skills: 'sql, go', age: '33' },
        [
          { id: 'x', start: '25/03/2024' },
          { id: 'y', start: '02/03/2024' },
        ],
      ];
      await write(group, 'd', values);
      await group.import({ left: settling });
      await group.cycle();
      const left = [...ROWS, { id: 'd', ...values }, ...settling];
      expect(await all(group.export())).toEqual(inByteOrder(await match({ left, model })));
      await expect(write(group, 'e', { start: '03/25/2024' })).rejects.toMatchObject({ name: 'InputError' });
      await write(group, 'e', { start: '02/03/2024' });
    },
  );

  test('an ambiguous import before the first cycle is refused, unless the stored nodes settle it', async () => {
    const [group, left] = [await stored(false), [{ id: 'e', start: '02/03/2024' }]];
    await expect(group.import({ left })).rejects.toMatchObject({ code: 'ambiguous-spelling' });
    await group.import({ left: [{ id: 'd', start: '25/03/2024' }] });
    expect(await group.import({ left })).toMatchObject({ added: 1 });
  });
});
