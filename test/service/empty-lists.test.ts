import { expect, test } from 'vitest';
import { people, PLAIN } from '../cycle/people.js';
import { Cluster } from './cluster.js';
import { describeOnPostgres } from '../support/databases.js';

describeOnPostgres('the gauge of empty lists', (databases) => {
  test('follows the published lists, and leaves out a group in which nobody could have a partner', async () => {
    const { loom } = await Cluster.create(databases);
    const service = await loom.openService({ schedule: false });
    const ratios = async () =>
      Object.fromEntries(
        [...(await service.metrics()).text.matchAll(/^matchloom_empty_lists_ratio.*group="(\w+)"} (.*)/gm)].map(
          ([, name, ratio]) => [name, Number(ratio)],
        ),
      );
    const [group, lone] = [loom.group('g'), loom.group('lone')];
    // The first half share a desk, and each of the others sits alone.
    const left = people(1000).map((row, n) => ({ ...row, age: 30, seat: n, desk: n < 500 ? 'shared' : `own ${n}` }));
    await lone.import({ left: left.slice(0, 1), model: PLAIN });
    await lone.cycle();
    await group.import({ left, model: PLAIN });
    expect(await ratios()).toEqual({});
    await group.cycle();
    expect(await ratios()).toEqual({ g: 0 });

    await group.setModel({ ...PLAIN, rules: [{ rule: 'same', column: 'desk' }] });
    await group.cycle();
    expect((await ratios()).g).toBeCloseTo(0.5, 0.7);
    await group.setModel({ ...PLAIN, rules: [{ rule: 'same', column: 'seat' }] });
    await group.cycle();
    expect(await ratios()).toEqual({ g: 1 });
    await service.stop();
  });
});
