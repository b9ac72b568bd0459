import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { bruteForce } from '../../test/support/brute-force.js';
import { inventRows, rowOptions, RULES, withSides } from '../../test/support/invented-rows.js';
import { probed } from '../../test/support/search-probe.js';
import { rowsOf, snapshotOf } from '../../test/support/snapshots.js';
import { atOnce } from '../core/long-work/steps.js';
import { explainEmptiness, explainPair } from '../scoring/explain.js';
import { SideSearcher } from '../search/side-searcher.js';
import { findTwins } from '../search/twins.js';
import { PLAIN_RULES } from './registry.js';

/** Through the kernel's masks, with room in each list for every partner. */
function eligiblePairs(snapshot, side = 'left') {
  const [ownerTwins, partnerTwins] = [side, snapshot.partnerSide(side)].map((each) =>
    atOnce(findTwins(snapshot, each)),
  );
  const searcher = new SideSearcher({ view: snapshot.view(side), ownerTwins, partnerTwins, depth: 100 });
  return rowsOf(snapshot, searcher.lists(snapshot.nodes[side].liveRows()));
}

test('every kind of rule is tested', () => {
  expect(new Set(RULES.map(({ rule }) => rule))).toEqual(new Set(Object.keys(PLAIN_RULES)));
});

const COMBINED = RULES.flatMap((rule, index) => [
  { rule: 'none', rules: [rule] },
  { rule: 'any', rules: [rule, RULES[(index + 5) % RULES.length]] },
]);

describe.each([...RULES, ...COMBINED].map((rule) => [JSON.stringify(rule), rule]))('%s', (_, rule) => {
  test('lets by just the pairs that brute force does, on each side, mutual or not', () => {
    fc.assert(
      fc.property(rowOptions, fc.boolean(), fc.boolean(), fc.nat(), (options, mutual, bipartite, seed) => {
        const right = bipartite ? inventRows(seed + 1, 20, options) : undefined;
        const group = {
          left: inventRows(seed, 25, options),
          right,
          model: withSides({ fields: [], rules: [{ ...rule, mutual }], topK: 98 + (seed % 3) }, bipartite),
        };
        const snapshot = snapshotOf(group);
        for (const side of snapshot.sides) expect(eligiblePairs(snapshot, side)).toEqual(bruteForce(group, side));
      }),
      { seed: 1, numRuns: 12 },
    );
  });

  test('has a mask that spares the scorer most of the pairs that it bars', async () => {
    const snapshot = snapshotOf({ left: inventRows(1, 90, { variety: 40 }), model: { fields: [], rules: [rule] } });
    const { result, scored } = await probed(() => eligiblePairs(snapshot));
    expect(scored - result.length - 90).toBeLessThanOrEqual(0.5 * (90 * 89 - result.length));
  });
});

test('under `none`, a wish that cannot be read still accepts nobody', () => {
  const left = [
    { id: 'unread', age: '30', most: 'young' },
    { id: 'read', age: '30', most: '35' },
    { id: 'old', age: '60', most: '' },
  ];
  const rules = [{ rule: 'none', mutual: false, rules: [{ rule: 'between', column: 'age', max: 'most' }] }];
  const pairs = eligiblePairs(snapshotOf({ left, model: { fields: [], rules } })).map(
    ([id, other]) => `${id} ${other}`,
  );
  expect(pairs.sort()).toEqual(['old read', 'old unread', 'read old']);
});

describe('a wish that only one side has columns for', () => {
  const snapshot = snapshotOf({
    left: [
      { id: 'spring', from: '01/03/2031', until: '31/05/2031' },
      { id: 'never', from: '13/01/2040', until: '' },
      { id: 'any', from: '', until: '' },
    ],
    right: [
      { id: 'edge', starts: '2031-05-31' },
      { id: 'late', starts: '2031-06-01' },
      { id: 'unsaid', starts: '' },
    ],
    model: { fields: [], rules: [{ rule: 'between', column: 'starts', min: 'from', max: 'until' }] },
  });

  test('includes its ends, rejects a blank, and reads each side in its own spelling', () => {
    const pairs = eligiblePairs(snapshot).map(([id, other]) => `${id} ${other}`);
    expect(pairs.sort()).toEqual(['any edge', 'any late', 'any unsaid', 'spring edge']);
  });

  test('is named, with whose wish it is, where it stops a pair or empties a list', () => {
    const rule = 'starts between from and until';
    expect(explainPair(snapshot, 'left', 0, 1).brokenRules).toEqual([{ rule, by: 'owner' }]);
    expect(explainPair(snapshot, 'right', 1, 0).brokenRules).toEqual([{ rule, by: 'partner' }]);
    expect(explainEmptiness(snapshot, 'left', 1)).toMatchObject({ partners: 3, byRule: [{ rule, count: 3 }] });
  });
});
