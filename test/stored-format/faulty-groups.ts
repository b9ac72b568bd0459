// How a release's own faults gave wrong lists. scripts/make-stored-fixture.mjs runs this against that release.
import type { Matchloom, Model } from '../../src/index.js';

export const DELETED_VALUE = 'forty-ish';

const COUNT = 24;
const pick = <Value>(n: number, ...values: Value[]) => values[n % values.length];
const age = { column: 'age', compare: 'number', scale: 30 } as const;

/** Invented people. */
function rows(valuesOf: (n: number) => object, from = 0, count = COUNT) {
  return Array.from({ length: count }, (_, at) => from + at).map((n) => ({
    id: `n${n}`,
    age: 20 + ((n * 7) % 31),
    ...valuesOf(n),
  }));
}

const traits = (n: number) => ({
  gender: pick(n, 'female', 'male'),
  religion: pick(n, 'Muslim', 'Hindu', 'Christian'),
});
const isoDate = (n: number) => ({ available: `2024-${pick(n, '02', '03', '04')}-${10 + ((n * 5) % 18)}` });

async function ofFirstRelease(loom: Matchloom, superuser: { query(sql: string): Promise<unknown> }) {
  async function made(name: string, model: Model, ...imports: object[][]) {
    const group = loom.group(name);
    for (const left of imports) {
      await group.import({ left, model: { topK: 3, ...model } });
      await group.cycle();
    }
    return group;
  }
  const inGroup = (name: string) => `group_id = (select id from matchloom.groups where name = '${name}')`;

  await made(
    'unlogged-writes',
    { fields: [age] },
    rows(() => ({})),
  );
  await superuser.query(`set session_replication_role = replica;
    update matchloom.nodes set metadata = '{"age": 35}' where ${inGroup('unlogged-writes')} and reference_id like 'n1%'`);

  await made('sensitive', {}, rows(traits));
  await made(
    'frozen-separator',
    { fields: [{ column: 'skills', compare: 'list' }] },
    rows((n) => ({ skills: pick(n, 'sql', 'go', 'rust', 'java') })),
    rows((n) => ({ skills: pick(n, 'sql, go', 'go, rust', 'java, sql') }), COUNT, 6),
  );
  await made(
    'frozen-date-order',
    { fields: [{ column: 'available', compare: 'date', scale: 30 }] },
    rows(isoDate),
    rows((n) => ({ available: pick(n, '02/03/2024', '03/25/2024') }), COUNT, 2),
  );
  await made(
    'ambiguous',
    {},
    rows((n) => ({ ...isoDate(n), ...traits(n) })),
    rows((n) => ({ available: '02/03/2024', ...traits(n) }), COUNT, 1),
  );

  await made(
    'unreadable-wish',
    { fields: [age], rules: [{ rule: 'between', column: 'age', max: 'max_age' }] },
    rows(() => ({ max_age: 45 })),
  );
  await superuser.query(
    `update matchloom.nodes set metadata = metadata || '{"max_age": "young"}' where ${inGroup('unreadable-wish')} and reference_id = 'n3'`,
  );
  await loom.group('unreadable-wish').cycle();

  const group = await made(
    'deleted-value',
    { fields: [age] },
    rows((n) => (n === 5 ? { age: DELETED_VALUE } : {})),
  );
  await group.cycle({ full: true, strict: true }).catch(() => {});
  await group.removeNodes(['n5']);
  await group.cycle();
}

export const FAULTS_OF = { '0.1.0': ofFirstRelease };
