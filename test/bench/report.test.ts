import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { trueRecall } from '../../bench/harness/read-lists.mjs';
import { cpu, Findings, verdictOf } from '../../bench/report/findings.mjs';

test.each([
  [{ value: 10, beside: { value: 80 }, atMost: 1 / 8 }, 'met'],
  [{ value: 11, beside: { value: 80 }, atMost: 1 / 8 }, 'missed'],
  [{ value: 0.1, beside: null, atMost: 1 / 8 }, 'no peer'],
  [{ value: 0.94, atLeast: 0.95 }, 'missed'],
  [{ value: NaN, atMost: 600 }, 'missed'],
  [{ value: 3, beside: { value: 1 } }, ''],
])('%j is judged %j', (figure, verdict) => {
  expect(verdictOf(figure)).toBe(verdict);
});

test('a run beside a baseline is judged by its time and by its bytes', () => {
  const findings = new Findings();
  findings.add('slower', cpu({ cpu: 9, earlier: { ours: 7, theirs: 10, isSame: true } }, { ofEarlier: 0.6 }));
  findings.add('changed', cpu({ cpu: 9, earlier: { ours: 7, theirs: 10, isSame: false } }));
  findings.add('alone', cpu({ cpu: 9 }));
  expect(findings.figures.map(verdictOf)).toEqual(['', 'missed', 'met', '', 'met', 'missed', '']);
});

test('true recall counts a tie with the K-th as a hit, and a worse or absent partner as a miss', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'matchloom-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = {
    lists: 'reference_id,matched_reference_id,compatibility_score,rank\na,c,0,1\nb,a,0,1\nc,d,0,1\n',
    table: 'id,age,tags\na,30,x|y\nb,31,x|y\nc,29,x|y\nd,60,x\n',
    model: JSON.stringify({
      topK: 1,
      fields: [
        { column: 'age', compare: 'number', scale: 10 },
        { column: 'tags', compare: 'list' },
      ],
    }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);

  expect(await trueRecall(join(folder, 'lists'), join(folder, 'table'), join(folder, 'model'))).toBe(0.5);
});
